// The far end of a Sandbox.
#pragma once

// main() calls supervisor_main() when pegmark is started under this name.
#define SUPERVISOR_NAME "pegmark-supervisor"

_Noreturn void supervisor_main(void);
