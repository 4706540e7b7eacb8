from games.form import Pay, Rules, Turn


class Entry(Rules):
    """A firm may enter a market. If it does, the firm that is already there fights or shares."""

    players = ("entrant", "incumbent")

    def start(self):
        return ()

    def step(self, moves):
        if moves == ():
            return Turn(0, {"in": ("in",), "out": ("out",)})
        if moves == ("in",):
            return Turn(1, {"fight": ("in", "fight"), "share": ("in", "share")})
        return {"out": Pay(0, 3), "fight": Pay(-1, -1), "share": Pay(1, 1)}[moves[-1]]

    def view(self, moves, player):
        return moves
