"""Questions and notices that open over another screen."""
