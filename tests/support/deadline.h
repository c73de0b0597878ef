// A guard against work that never ends. It counts the process's own time, so a busy machine does
// not set it off. Where the system has no such limit it does nothing.
#ifndef KW_TESTS_DEADLINE_H
#define KW_TESTS_DEADLINE_H

// Ends the program, and prints `what`, unless deadline_lift comes within `cpu_seconds`.
void deadline_set(unsigned cpu_seconds, const char *what);
void deadline_lift(void);

#endif
