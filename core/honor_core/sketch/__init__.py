"""Pictionary: a round's rules, pictures, words, and the bots that draw and guess."""
