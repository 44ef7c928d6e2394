"""Lets phones and other browsers into a room. `server.WebServer` is where to start."""
