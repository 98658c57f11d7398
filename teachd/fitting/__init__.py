"""The weights behind what a real robot did: inverse reinforcement learning."""
