"""MQTT: one connection, a link that reconnects, and the list of public tables."""
