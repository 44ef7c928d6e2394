"""Pictionary: pictures, words, rulings, and the bots that draw and guess."""
