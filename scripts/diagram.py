"""Prints the state diagram of docs/architecture.md from the machine's table. The pause is left out."""

from transitions.extensions import GraphMachine

from voice_host.game.machine import TABLE
from voice_host.game.pieces import State


def diagram() -> str:
    rows = [[trigger, list(map(str, sources)), str(dest)] for trigger, sources, dest, _ in TABLE if trigger != "pause"]
    states = [str(state) for state in State if state is not State.PAUSED]
    machine = GraphMachine(
        states=states, transitions=rows, initial=states[0], auto_transitions=False, graph_engine="mermaid"
    )
    arrows = [line for line in machine.get_graph().draw(None).splitlines() if "-->" in line]
    return "\n".join(["stateDiagram-v2", *arrows])


if __name__ == "__main__":
    print(diagram())
