"""Sockets: TLS links, the handshake, and finding tables with zeroconf."""
