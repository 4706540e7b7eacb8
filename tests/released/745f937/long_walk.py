from games.form import Pay, Rules, Turn


class Walk(Rules):
    """Either player may stop the walk, and the state holds every step of it."""

    steps = 5000

    def start(self):
        return ()

    def step(self, past):
        if past[-1:] == ("stop",) or len(past) == self.steps:
            return Pay(len(past) % 3, -(len(past) % 3))
        return Turn(len(past) % 2, {move: (*past, move) for move in ("go", "stop")})

    def view(self, past, player):
        return len(past), *past[-1:]
