"""Holds the evening, steps it, and has the store follow. The other effects are left for a driver to take."""

import random
from dataclasses import replace

from voice_host.cards import built_in
from voice_host.host.evening import Evening, Plan
from voice_host.host.step import Stepped, start, step
from voice_host.messages import effects, events
from voice_host.messages.effects import Effect
from voice_host.messages.events import Condition, Event
from voice_host.storage.journal import Journal


class Host:
    evening: Evening

    def __init__(self, plan: Plan, journal: Journal, now: float) -> None:
        self._journal, self._effects = journal, list[Effect]()
        stored, code = plan.resumed or plan.offered, plan.language.code
        last = stored or (None if plan.teams else journal.last())
        needed = not (plan.cards.instead and (not stored or stored.cards.instead))
        plan = replace(
            plan,
            seed=random.getrandbits(64),
            built_in=built_in(code) if needed else (),
            last=last.game if last else None,
            own_cards=journal.kept_cards(code),
        )
        journal.choose(code, plan.cards)
        self._follow(start(plan, journal.wear(code), journal.results(without=stored.number if stored else None), now))

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, events.AccessChanged):
            self._journal.keep_access(event.access, phones=event.phones)
        # These may wind the timers back, so they come before any fires.
        self._step(events.TimePassed(now, fires=not isinstance(event, events.Health)))
        self._step(event)

    def advance(self, now: float) -> None:
        self._step(events.TimePassed(now))

    def overslept(self, since: float, now: float, seconds: float) -> None:
        self._step(events.Overslept(since, now, seconds))

    def close(self) -> None:
        self._step(events.Closing())

    def take_effects(self) -> list[Effect]:
        taken, self._effects = self._effects, []
        return taken

    def _step(self, event: Event) -> None:
        self._follow(step(self.evening, event))

    def _follow(self, stepped: Stepped) -> None:
        self.evening, wanted = stepped
        journal, plan = self._journal, self.evening.plan
        for effect in wanted:
            match effect:
                case effects.Save(game, wear, drawings):
                    journal.save(game, wear, drawings)
                case effects.KeepCards(cards):
                    journal.keep_cards(cards)
                case effects.CloseGame():
                    journal.close_game()
                case effects.TakeUpGame() if stored := plan.resumed or plan.offered:
                    journal.take_up(stored)
                case _:
                    self._effects.append(effect)
        if any(isinstance(effect, effects.Save) for effect in wanted):
            trouble = Condition.LOCKED if journal.locked else Condition.LOST
            self._step(events.Stored(trouble if journal.failing else Condition.WORKING))
