#include "run/command.h"

#include "base/digest.h"

#define BUILD_FILE_BYTES (128 * MB)

int64_t command_file_bytes(const Command *command)
{
    int64_t largest = 0;
    FOR_EACH_FILE (file, command->files)
        largest = MAX(largest, (int64_t)g_bytes_get_size(file->content));
    return command->is_build ? BUILD_FILE_BYTES
                             : MAX(command->limits.output_bytes, MB) + 2 * largest / MB * MB;
}

// The one list from which a command is sent, received and hashed.
#define MEMBER(kind, name)                                                                         \
    {                                                                                              \
        kind, offsetof(Command, name), sizeof((Command){0}.name)                                   \
    }
static const struct {
    enum {
        WORDS,
        STRING,
        BYTES,
        FILES,
        NUMBERS
    } kind;
    size_t offset, size;
} members[] = {
    MEMBER(WORDS, argv),
    MEMBER(WORDS, environment),
    MEMBER(WORDS, collect),
    MEMBER(BYTES, input),
    MEMBER(FILES, files),
    MEMBER(FILES, program),
    MEMBER(STRING, shared_folder),
    MEMBER(NUMBERS, limits),
    MEMBER(NUMBERS, streams),
    MEMBER(NUMBERS, is_build),
    MEMBER(NUMBERS, unbuffered),
    MEMBER(STRING, name),
    MEMBER(FILES, links),
    MEMBER(NUMBERS, vast_address_space),
    MEMBER(NUMBERS, traces_itself),
};

GVariant *command_to_variant(const Command *command)
{
    GVariant *values[G_N_ELEMENTS(members)];
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const void *place = (const char *)command + members[i].offset;
        void *value = members[i].kind == NUMBERS ? NULL : *(void *const *)place;
        values[i] = g_variant_new_variant(
            members[i].kind == WORDS    ? g_variant_new_bytestring_array(value, value ? -1 : 0)
            : members[i].kind == STRING ? g_variant_new_bytestring(value ?: "")
            : members[i].kind == BYTES  ? bytes_to_variant(value)
            : members[i].kind == FILES
                ? fileset_to_variant(value)
                : g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, place, members[i].size, 1));
    }
    return g_variant_new_array(NULL, values, G_N_ELEMENTS(members));
}

Command *command_from_variant(GVariant *variant)
{
    Command *command = g_new0(Command, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(GVariant) value = NULL;
        g_variant_get_child(variant, i, "v", &value);
        void *owned = members[i].kind == WORDS ? (void *)g_variant_get_bytestring_array(value, NULL)
                      : members[i].kind == STRING ? (void *)g_variant_dup_bytestring(value, NULL)
                      : members[i].kind == BYTES  ? (void *)g_variant_get_data_as_bytes(value)
                      : members[i].kind == FILES  ? (void *)fileset_from_variant(value)
                                                  : NULL;
        memcpy((char *)command + members[i].offset, owned ? &owned : g_variant_get_data(value),
               members[i].size);
    }
    return command;
}

void command_free(Command *command)
{
    GDestroyNotify destroy[] = {[WORDS] = g_free,
                                [STRING] = g_free,
                                [BYTES] = (GDestroyNotify)g_bytes_unref,
                                [FILES] = (GDestroyNotify)fileset_free};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        if (members[i].kind != NUMBERS)
            destroy[members[i].kind](*(void **)((char *)command + members[i].offset));
    g_free(command);
}

char *command_sha256(const Command *command)
{
    Digest *digest = digest_new();
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        const char *place = (const char *)command + members[i].offset;
        void *value = members[i].kind == NUMBERS ? NULL : *(void *const *)place;
        for (char **word = value; members[i].kind == WORDS && word && *word; word++)
            digest_add_string(digest, *word);
        if (members[i].kind == WORDS)
            digest_add_number(digest, -1);
        else
            digest_add(digest, members[i].kind == STRING  ? slice_of_string(value)
                               : members[i].kind == BYTES ? slice_of_bytes(value)
                               : members[i].kind == FILES ? slice_of_string(fileset_sha256(value))
                                                          : (Slice){place, members[i].size});
    }
    g_autofree char *partner = command->partner ? command_sha256(command->partner) : NULL;
    digest_add_string(digest, partner ?: "");
    return digest_finish(digest);
}
