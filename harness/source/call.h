// Function cases. A language writes a driver that evaluates a call against a submission's code, and
// reports what came of it in a file. No driver holds an expected value.
//
// The report's first line has a letter for each stage that was reached. Three lines follow: the
// ending, a name and a place. The rest is the value, or a message.
#pragma once

#include "source/recipe.h"

// In the working folder. For a script it holds the setup and the call at first, with a NUL between.
#define CALL_REPORT ".pegmark-call"
// Its value is the number of the call, and the most bytes that the value may have.
#define CALL_VARIABLE "PEGMARK_CALL"
// Where this is set, a C++ driver catches nothing, so that a sanitizer can find the throw.
#define CALL_UNCAUGHT_VARIABLE "PEGMARK_UNCAUGHT"
// A compiler's messages have this, and then its number, for the place of a call.
#define CALL_PLACE "pegmark_call_"

// The calls that one program can make.
typedef struct {
    const char *setup; // never NULL
    GPtrArray *codes;  // of strings; a driver leaves out those that are NULL
} CallSet;

// The setup and then the calls, each on lines of its own.
char *call_set_text(const CallSet *calls);

// What a language needs for function cases.
typedef struct {
    // Makes the recipe build a driver. `files` are the names of those whose functions it calls.
    void (*add_driver)(Recipe *recipe, const CallSet *calls, const GPtrArray *files);
    // For a language whose calls see only what the submission includes, and else NULL: a setup
    // that also brings in the standard library's names that they use; NULL if they use none.
    char *(*widen_setup)(const CallSet *calls, const Language *language, GHashTable *defined);
    const char *main;               // where the driver starts, if not where the recipe does
    const char *nothing;            // the value of a call that has none
    const char *one, *zero;         // truth values that equal those numbers, or NULL
    bool has_two_quotes;            // "a" and 'a' are one value
    const char *throws;             // the verb for an exception
    const char *missing, *mismatch; // patterns of a compiler's errors; their last group is a name
} CallDriver;

typedef enum {
    CALL_UNFINISHED, // the program ended first
    CALL_RETURNED,
    CALL_TEXTLESS, // it returned something of the type `name`, which has no text
    CALL_ENDLESS,  // it returned something whose text is past the limit
    CALL_RAISED,   // `name` has the type and then those it derives from, with tabs between
    CALL_READ,     // code outside any function asked for input
    CALL_EXITED,   // ...or ended the program
    CALL_MISSING,  // nothing defines `name`
    CALL_MISMATCH, // `name` has other parameters
    CALL_UNCOMPILED,
} CallEnding;

// Any bytes may be in it, since the program can write it.
typedef struct {
    bool is_loaded; // the code outside functions has run to its end
    CallEnding ending;
    char *name, *place; // never NULL. The place is FILE:LINE, or empty.
    Slice text;         // borrowed
} CallReport;

CallReport call_report_read(GBytes *report);
void call_report_clear(CallReport *report);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CallReport, call_report_clear)

// The report on a call that need not be run to know its ending.
GBytes *call_report_write(CallEnding ending, const char *name, const char *text);

// Splits a call into its statements and its last expression.
void call_split(const char *call, const Language *language, Slice *statements, Slice *expression);

// The value in one spelling for all that the language takes to be equal, as 1.0 is to 1.
char *call_plain_value(Slice value, const Language *language);
