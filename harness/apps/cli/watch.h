// Waiting for a save. Files are looked at a few times a second: unlike inotify, that also sees
// saves by rename, on network disks, and from Windows into WSL.
#pragma once

// A digest of the state of the submission's files and of the suite.
char *watch_snapshot(char *const *arguments, const char *suite_path);

// Returns once the snapshot differs from `before` and has stopped changing.
void watch_wait_for_change(char *const *arguments, const char *suite_path, const char *before);

// On a terminal.
void watch_clear_screen(void);
