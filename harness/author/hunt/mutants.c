#include "author/hunt/mutants.h"

#define SHARE_OF_TIME 0.5

typedef enum {
    FATE_NOT_TRIED,
    FATE_NOT_BUILT,
    FATE_CAUGHT,
    FATE_PASSES,
} Fate;

// Case by case, since a mutant that hangs would take the time limit of each.
static Fate fate_of(Search *search, const Submission *submission, const Case **failed)
{
    const GPtrArray *cases = search->grader->suite->cases;
    for (guint i = 0; i < cases->len; i++) {
        *failed = cases->pdata[i];
        g_autoptr(Result) result = search_grade(search, submission, *failed);
        if (!result || result->build_message)
            return FATE_NOT_BUILT;
        for (guint j = 0; j < result->cases->len; j++)
            if (((const CaseResult *)result->cases->pdata[j])->verdict != VERDICT_PASS)
                return FATE_CAUGHT;
    }
    return FATE_PASSES;
}

// The instructor's files are laid over the reference's own, which would undo a change to those.
static bool is_given(const Suite *suite, const char *name)
{
    for (guint i = 0; i < suite->cases->len; i++)
        if (fileset_get(((const Case *)suite->cases->pdata[i])->build->files, name))
            return true;
    return false;
}

static GArray *list_mutations(const Search *search, const Submission *reference)
{
    GArray *mutations = mutations_list(reference->files,
                                       search->steps ? search->reference->recipe->language : NULL);
    for (guint i = mutations->len; i-- > 0;)
        if (is_given(search->grader->suite, g_array_index(mutations, Mutation, i).file->name))
            g_array_remove_index(mutations, i);
    return mutations;
}

Mutants *mutants_new(Search *search)
{
    const Suite *suite = search->grader->suite;
    g_autoptr(Submission) reference =
        submission_load((char *[]){suite->reference, NULL}, NULL, &search->error);
    const Case *failed = NULL;
    if (reference && fate_of(search, reference, &failed) != FATE_PASSES && !search->error)
        fail(&search->error, FAULT_CALLER,
             "the reference fails case %s, and so would every change to it; see `pegmark verify`",
             failed->name);
    if (!reference || search->error)
        return NULL;
    Mutants *mutants = g_new0(Mutants, 1);
    mutants->mutations = list_mutations(search, reference);
    mutants->reference = g_steal_pointer(&reference);
    return mutants;
}

void mutants_free(Mutants *mutants)
{
    g_array_unref(mutants->mutations);
    submission_free(mutants->reference);
    g_free(mutants);
}

typedef struct {
    const Mutants *mutants;
    const guint *order; // of the mutations: shuffled, so that any start of it is a fair sample
} Planting;

static Subject subject_for(const Mutants *mutants, guint index)
{
    return (Subject){.reference = mutants->reference,
                     .mutation = &g_array_index(mutants->mutations, Mutation, index)};
}

static GVariant *plant_job(Search *search, const void *state, size_t index)
{
    const Planting *planting = state;
    Subject subject = subject_for(planting->mutants, planting->order[index]);
    g_autoptr(Submission) mutant = subject_load(search, &subject);
    const Case *failed;
    return g_variant_new_uint32(search_goes_on(search) ? fate_of(search, mutant, &failed)
                                                       : FATE_NOT_TRIED);
}

void mutants_plant(Mutants *mutants, Search *search, size_t count, GPtrArray *subjects)
{
    guint all = mutants->mutations->len;
    g_autofree guint *order = g_new0(guint, all);
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    for (guint i = 0; i < all; i++) {
        guint other = g_rand_int(random) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }

    Jobs jobs = {"Planting mistakes", MIN(count, all), plant_job, &(Planting){mutants, order},
                 SHARE_OF_TIME};
    g_autoptr(GPtrArray) results = search_map(search, jobs);
    g_autofree Fate *fates = g_new0(Fate, all);
    for (guint i = 0; i < results->len; i++)
        fates[order[i]] = g_variant_get_uint32(results->pdata[i]);
    for (guint i = 0; i < all; i++) {
        mutants->tried += fates[i] != FATE_NOT_TRIED;
        mutants->made += fates[i] >= FATE_CAUGHT;
        mutants->caught += fates[i] == FATE_CAUGHT;
        if (fates[i] == FATE_PASSES)
            subjects_add(subjects, subject_for(mutants, i));
    }
}
