"""The table: the signed log, peers, MQTT, the embedded broker and saves. No terminal."""
