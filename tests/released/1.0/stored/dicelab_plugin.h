/* A dicelab strategy as a shared library, for any game. Define the four functions at the end, and build with
 *
 *     cc -shared -fPIC -O2 mine.c -o mine.so
 *
 * Each thread has an instance of its own. Pointers that dicelab passes are valid only during the call. Later releases
 * may add named fields, and members at the end of dicelab_setup and dicelab_decision, without a new version. */
#ifndef DICELAB_PLUGIN_H
#define DICELAB_PLUGIN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define DICELAB_PLUGIN_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

enum { DICELAB_NUMBER, DICELAB_LIST, DICELAB_FLAG };

/* A key of the bot protocol, such as "scores" or "mine". An array of fields ends with one that has no name. */
typedef struct dicelab_field {
    const char* name;
    const int32_t* values;
    int32_t count; /* 1 unless the shape is DICELAB_LIST */
    int32_t shape;
} dicelab_field;

/* Either a word, such as "stop", or fields, such as "from" and "number". The other is null. */
typedef struct dicelab_choice {
    const char* word;
    const dicelab_field* fields;
} dicelab_choice;

typedef struct dicelab_decision {
    const dicelab_field* fields;
    const dicelab_choice* choices;
    int32_t choice_count; /* 2 or more */
    uint32_t seed;        /* fixed for this decision, for choices that are random and repeatable */
} dicelab_decision;

typedef struct dicelab_setup {
    const char* game;      /* such as "run-for-it" */
    const char* rules;     /* such as "target=100 retry=always" */
    const char* arguments; /* what follows the comma in plugin:FILE.so,ARGS, or "" */
    int32_t players;
} dicelab_setup;

/* The values of the field of that name, or null if the game has none. */
static inline const int32_t* dicelab_values(const dicelab_field* fields, const char* name) {
    while (fields && fields->name && strcmp(fields->name, name) != 0) ++fields;
    return fields && fields->name ? fields->values : NULL; /* NOLINT(modernize-use-nullptr): this is C too */
}

#define DICELAB_EXPORT __attribute__((visibility("default")))

/* Returns DICELAB_PLUGIN_VERSION. */
DICELAB_EXPORT uint32_t dicelab_plugin_version(void);

/* Returns null and may set *instance, or refuses by returning a message that outlives the call. */
DICELAB_EXPORT const char* dicelab_plugin_create(const dicelab_setup* setup, void** instance);

/* Returns the index of a choice, from 0. */
DICELAB_EXPORT int32_t dicelab_plugin_choose(void* instance, const dicelab_decision* decision);

DICELAB_EXPORT void dicelab_plugin_destroy(void* instance);

#ifdef __cplusplus
}
#endif
#endif
