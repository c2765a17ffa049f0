/* A plugin that plays as threshold:P in a race, with P as its argument or else 15, and as rear in Gioul. */
#include <dicelab_plugin.h>
#include <stdlib.h>

uint32_t dicelab_plugin_version(void) { return DICELAB_PLUGIN_VERSION; }

const char* dicelab_plugin_create(const dicelab_setup* setup, void** instance) {
    char* end = NULL;
    const long points = *setup->arguments ? strtol(setup->arguments, &end, 10) : 15;
    if (end && *end) return "the argument must be a number of points";
    long* threshold = malloc(sizeof *threshold);
    if (!threshold) return "out of memory";
    *threshold = points;
    *instance = threshold;
    return NULL;
}

static int32_t rank(const dicelab_choice* step) {
    return 8 * *dicelab_values(step->fields, "from") + *dicelab_values(step->fields, "number");
}

int32_t dicelab_plugin_choose(void* instance, const dicelab_decision* decision) {
    const int32_t* points = dicelab_values(decision->fields, "points");
    if (points) return *points >= *(const long*)instance ? 0 : 1; /* stop is 0, and roll 1 */
    int32_t best = 0;
    for (int32_t i = 1; i < decision->choice_count; ++i) {
        if (rank(&decision->choices[i]) > rank(&decision->choices[best])) best = i;
    }
    return best;
}

void dicelab_plugin_destroy(void* instance) { free(instance); }
