"""Dresher's inspection game: a few inspections must deter one violation."""

players = ("inspector", "violator")
options = {"periods": 5, "inspections": 2}


def start():
    return options["periods"], options["inspections"]


def moves(state):
    _, inspections = state
    return ["inspect", "wait"] if inspections else ["wait"], ["violate", "comply"]


def outcome(state, inspector, violator):
    """A number ends the game and goes to the inspector; a state goes on."""
    periods, inspections = state
    if violator == "violate":
        return 1 if inspector == "inspect" else -1
    if periods == 1:
        return 0
    return periods - 1, inspections - (inspector == "inspect")
