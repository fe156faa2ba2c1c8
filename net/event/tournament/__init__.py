"""Running a tournament, entering one and following one."""
