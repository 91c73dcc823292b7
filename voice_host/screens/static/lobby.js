// A phone without a seat: the free seats, and a way in for a newcomer.

import { fill, html, refill, t, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { pawn } from "./pieces.js";
import { nameInput, sameName, typed } from "./names.js";

function seatList(teams, offered, alone) {
  const seat = ({ id, name }) => {
    const attributes = { name: `sit ${name}`, disabled: !offered.includes(id) };
    return html("button.sit", { ...attributes, onclick: () => send({ type: "sit", player: id }) }, name);
  };
  const team = ({ name, players }, index) =>
    html(
      "section",
      { "data-team": index },
      html("h2", {}, pawn(index), !alone && html("span.name", {}, name)),
      players.map(seat),
    );
  return [
    html("h1", {}, t("who_are_you")),
    html("p", {}, t(teams.length ? "pick_name" : "no_teams_yet")),
    teams.map(team),
    teams.some(({ players }) => players.some(({ id }) => !offered.includes(id))) &&
      html("p.hint", {}, t("no_free_seat")),
  ];
}

export function createLobby(box) {
  let names = [];
  const input = nameInput("newcomer", t("your_name"));
  const [list, choices, waiting, said] = [html("div"), html("div"), html("div.waiting"), html("p.hint")];
  const form = html("form", { onsubmit: join, oninput: check }, html("h2", {}, t("new_here")), input, choices);
  const refused = html("p.refusal", { role: "alert" });
  fill(box, list, refused, form, waiting, said);

  function check() {
    const used = names.some((name) => sameName(name, typed(input)));
    input.setCustomValidity(used ? t("used_twice") : typed(input) ? "" : t("need_name"));
  }

  function join(event) {
    event.preventDefault();
    const team = event.submitter?.value;
    send({ type: "join", player: typed(input), team: team ? Number(team) : null });
    input.blur();
  }

  const showSeats = whenChanged((teams, { offered, may_join, waiting: player, refusal }, alone) => {
    names = teams.flatMap(({ name, players }) => [name, ...players.map((one) => one.name)]);
    check();
    list.hidden = Boolean(player);
    form.hidden = Boolean(player) || !may_join;
    refused.textContent = refusal ? t(refusal) : "";
    refill(list, seatList(teams, offered, alone));
    const team = ({ id, name }, index) =>
      html("button.sit", { name: `join ${index}`, value: id, "data-team": index }, t("join_team", { team: name }));
    const choice = !alone && teams.length > 0;
    // The first is the one that the keyboard's Enter presses.
    refill(
      choices,
      html("button.answer", { name: "join" }, t(choice ? "join_any" : "join")),
      choice && teams.map(team),
    );
    refill(
      waiting,
      player && [
        html("h1.name", {}, player),
        html("p", {}, t(teams.length ? "join_waiting" : "no_teams_yet")),
        html("button.command", { name: "withdraw", onclick: () => send({ type: "withdraw" }) }, t("cancel")),
      ],
    );
    if (refusal) refused.scrollIntoView({ block: "center" });
  });

  return (view) => {
    box.hidden = Boolean(view.you);
    if (!view.you) showSeats(view.party, view.seats, view.alone);
    said.textContent = view.you ? "" : view.question || (view.seats.waiting || view.seats.refusal === "join_refused" ? view.subtitle : "");
  };
}
