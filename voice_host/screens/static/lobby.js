// A phone without a seat: the free seats, and a way in for a newcomer.

import { fill, html, refill, t, whenChanged } from "./dom.js";
import { send } from "./link.js";
import { pawn } from "./pieces.js";
import { nameInput, sameName, typed } from "./names.js";

function seatList(teams, offered, alone) {
  const nameless = teams.some(({ crowd }) => crowd);
  const seat = ({ id, name, crowd }) => {
    const label = crowd > 0 && `${t("team_phone")}: ${teams.find(({ players }) => players[0].id === id).name}`;
    const attributes = { name: `sit ${name}`, disabled: !offered.includes(id), "aria-label": label };
    const sit = () => send({ type: "sit", player: id });
    return html("button.sit", { ...attributes, onclick: sit }, crowd ? t("team_phone") : name);
  };
  const team = ({ name, players }, index) =>
    html(
      "section",
      { "data-team": index },
      html("h2", {}, pawn(index), !alone && html("span.name", {}, name)),
      players.map(seat),
    );
  return [
    html("h1", {}, t(nameless ? "which_team" : "who_are_you")),
    html("p", {}, t(!teams.length ? "no_teams_yet" : nameless ? "pick_team" : "pick_name")),
    teams.map(team),
    teams.some(({ players }) => players.some(({ id }) => !offered.includes(id))) &&
      html("p.hint", {}, t("no_free_seat")),
  ];
}

export function createLobby(box, writeButton) {
  let names = [];
  const input = nameInput("newcomer", t("your_name"));
  const [list, choices, waiting, said] = [html("div"), html("div"), html("div.waiting"), html("p.hint")];
  for (const part of [waiting, said]) part.setAttribute("aria-live", "polite");
  const form = html("form", { onsubmit: join, oninput: check }, html("h2", {}, t("new_here")), input, choices);
  const refused = html("p.refusal", { role: "alert" });
  fill(box, list, refused, form, waiting, said, writeButton);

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
    const choice = !alone && teams.length > 1;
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
    const spokenTo = view.seats.waiting || view.seats.refusal === "join_refused";
    said.textContent = view.you ? "" : view.question || (spokenTo ? view.subtitle : "");
  };
}
