"""The words of a course in game theory, for `help`: what to type, and what we do not do."""

COURSE = {
    "repeated repetition discount discounting discounted grim trigger folk": (
        "Write a repeated game in Python, with a discount as the chance that it goes on, and a "
        "state for what the players remember; docs/examples/grim.py is one. 'set' a strategy, and "
        "'get range d 0 1' says for which discounts it is an equilibrium. A strategy only goes by "
        "the state, and we do not find all the payoffs of the folk theorem."
    ),
    "bayesian bayes types type incomplete auction auctions belief beliefs": (
        "A Bayesian game is a tree or a Python game in which chance deals the types. 'get "
        "equilibria' lists its Bayesian Nash equilibria, and 'get equilibria perfect-bayesian' the "
        "credible ones. 'get dominance' goes type by type. Types and moves must be finite. We do "
        "not check that beliefs are consistent, as a sequential equilibrium asks."
    ),
    "signalling signaling signal pooling separating hybrid": (
        "In a signalling game, 'get equilibria perfect-bayesian' marks each equilibrium as "
        "pooling, separating or hybrid, with the beliefs that support it. We do not apply the "
        "intuitive criterion, or any other that rules out beliefs."
    ),
    "ess stable evolution evolutionary evolutionarily replicator": (
        "'get equilibria stable' lists the evolutionarily stable strategies of a symmetric game "
        "for two. We do not draw the replicator dynamics."
    ),
    "continuous cournot bertrand calculus": (
        "We do not solve games with a continuum of moves. Put the quantities or prices on a grid, "
        "in a Python game, and try 'get equilibria pure'."
    ),
    "cooperative coalition coalitions core shapley sequential trembling proper intuitive": (
        "We do not do cooperative games, nor sequential, trembling-hand or proper equilibria, nor "
        "the intuitive criterion. 'get equilibria' knows pure, symmetric, subgame-perfect, "
        "perfect-bayesian and stable."
    ),
}
