"""What a player can do, and every rule about it. Front ends call this, and decide nothing."""
