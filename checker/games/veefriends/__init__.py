"""All that only VeeFriends needs."""
