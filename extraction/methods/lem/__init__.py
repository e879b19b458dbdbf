"""The Latent Event Model (Zhou, Chen and He 2014): tweets in, events out. No Django."""
