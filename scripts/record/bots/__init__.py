"""Plain aerial controllers, of the kinds that public bots have.

They score the rules of `thresholds`, so they share no code with each other or with any pilot. Each
has `fly(car, target)`, which holds controls until the attempt is over.
"""
