"""Events and state as Discord messages, and their delivery."""
