#include "api/check/plan.h"

#include "api/json_text.h"
#include "support/nearest.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 100, MOST_SCENES = 1000 };

const char *const EXPECTATION_NAMES[] = {"pictures", "hscroll", "vscroll", NULL};
const char *const CEILING_NAMES[] = {"max_lag_frames", "max_cpu_percent", "max_dma_bytes", NULL};

static const char *const KEYS[] = {
    "rom",    "spec",    "symbols", "start", "frames",         "press",           "region",
    "set",    "table",   "expect",  "allow", "max_lag_frames", "max_cpu_percent", "max_dma_bytes",
    "settle", "comment", NULL};

/* One key of a scene, or of the top of the file. */
typedef struct {
    const char *key, *pointer;
    const json_t *value;
} Member;

static int index_in(const char *const *names, const char *name) {
    for (int k = 0; names[k]; k++)
        if (strcmp(names[k], name) == 0) return k;
    return -1;
}

static bool refuse_unknown(const char *pointer, const char *what, const char *name,
                           const char *const *names, Job *job) {
    Buffer list = {0};
    for (size_t k = 0; names[k]; k++) buffer_printf(&list, "%s%s", k ? ", " : "", names[k]);
    job_record_problem(
        job, PROBLEM_IMPOSSIBLE, pointer, "There is no %s \"%.60s\".%s There are: %s.", what, name,
        suggest(nearest_among(name, names), "\"", "\"").text, (const char *)list.data);
    buffer_free(&list);
    return false;
}

static bool check_list(Member member, const char *example, Job *job) {
    bool good = json_is_array(member.value);
    for (size_t k = 0; k < json_array_size(member.value); k++)
        good &= json_is_string(json_array_get(member.value, k));
    return good || job_refuse(job, member.pointer, "This takes a list, such as [\"%s\"].", example);
}

static bool read_expectations(CheckScene *scene, Member member, Job *job) {
    if (!check_list(member, "pictures", job)) return false;
    memset(scene->expects, false, sizeof scene->expects);
    for (size_t k = 0; k < json_array_size(member.value); k++) {
        const char *name = json_string_value(json_array_get(member.value, k));
        const int kind = index_in(EXPECTATION_NAMES, name);
        if (kind < 0) return refuse_unknown(member.pointer, "result", name, EXPECTATION_NAMES, job);
        scene->expects[kind] = true;
    }
    return true;
}

/* A number, a text, or a list of texts, which are joined with commas. */
static const char *option_text(const json_t *value, Arena *arena) {
    if (json_is_number(value)) return arena_printf(arena, "%.15g", json_number_value(value));
    if (!json_is_array(value)) return json_string_value(value);
    Buffer joined = {0};
    size_t count = 0;
    for (const char *part; (part = json_string_value(json_array_get(value, count))); count++)
        buffer_printf(&joined, "%s%s", count ? "," : "", part);
    const char *text = count ? arena_copy(arena, joined.data, joined.size + 1) : "";
    buffer_free(&joined);
    return count == json_array_size(value) ? text : NULL;
}

static bool read_option(CheckScene *scene, Member member, Arena *arena, Job *job) {
    const size_t id = (size_t)(option_named(member.key) - OPTIONS);
    const char *text = option_text(member.value, arena);
    if (!text)
        return job_refuse(job, member.pointer, "This takes a text or a number. %s",
                          OPTIONS[id].help);
    scene->options.typed[id] = NULL;
    scene->options.values[id] = 0;
    if (!*text || options_set(&scene->options, member.key, text, job)) return true;
    snprintf(job->problem.pointer, sizeof job->problem.pointer, "%s", member.pointer);
    return false;
}

static bool read_member(CheckScene *scene, Member member, Arena *arena, Job *job) {
    const int ceiling = index_in(CEILING_NAMES, member.key);
    if (index_in(KEYS, member.key) < 0)
        return refuse_unknown(member.pointer, "key", member.key, KEYS, job);
    if (strcmp(member.key, "comment") == 0) return true;
    if (strcmp(member.key, "expect") == 0) return read_expectations(scene, member, job);
    if (strcmp(member.key, "allow") == 0) {
        scene->allowed = member.value;
        return check_list(member, "table-torn", job);
    }
    if (strcmp(member.key, "settle") == 0) {
        const json_int_t frames = json_integer_value(member.value);
        scene->settle = (uint32_t)frames;
        return (json_is_integer(member.value) && frames == scene->settle) ||
               job_refuse(job, member.pointer, "This takes a whole number of frames, 0 or more.");
    }
    if (ceiling >= 0) {
        scene->ceilings[ceiling] =
            json_is_null(member.value) ? INFINITY : json_number_value(member.value);
        return json_is_null(member.value) ||
               (json_is_number(member.value) && scene->ceilings[ceiling] >= 0) ||
               job_refuse(job, member.pointer,
                          "This takes a number, 0 or more, or null for no limit.");
    }
    const bool is_symbols = strcmp(member.key, "symbols") == 0;
    if (!is_symbols && option_named(member.key)) return read_option(scene, member, arena, job);
    const char **path = is_symbols ? &scene->symbols : &scene->input;
    *path = json_string_value(member.value);
    return (*path && **path) ||
           job_refuse(job, member.pointer, "This takes a file's path, from this file's folder.");
}

static bool read_members(CheckScene *scene, json_t *object, const char *pointer, Arena *arena,
                         Job *job) {
    if (json_object_get(object, "rom") && json_object_get(object, "spec"))
        return job_refuse(job, pointer, "Give \"rom\" or \"spec\", not both.");
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const Member member = {key, arena_printf(arena, "%s/%s", pointer, key), value};
        if ((*pointer || strcmp(key, "scenes") != 0) && !read_member(scene, member, arena, job))
            return false;
    }
    return true;
}

static bool check_name(const CheckPlan *plan, const char *name, const char *pointer, Job *job) {
    bool fit = isalnum((unsigned char)*name) && strlen(name) <= LONGEST_NAME;
    for (const char *letter = name; *letter; letter++)
        fit &= isalnum((unsigned char)*letter) || strchr("-_ ", *letter);
    if (!fit)
        return job_refuse(job, pointer,
                          "A scene's name goes into file names. Start it with a letter or a digit, "
                          "and use up to %d of those, -, _ and spaces.",
                          LONGEST_NAME);
    for (const CheckScene *other = plan->scenes; other < plan->scenes + plan->count; other++)
        if (strcasecmp(other->name, name) == 0)
            return job_refuse(job, pointer, "Some file systems cannot tell this name from \"%s\".",
                              other->name);
    return true;
}

bool check_plan_read(Span text, CheckPlan *plan, Job *job) {
    *plan = (CheckPlan){.json = json_text_parse(text, "The file of scenes", NULL, job)};
    if (!plan->json) return false;
    json_t *scenes = json_object_get(plan->json, "scenes"), *object = NULL;
    if (!json_object_size(scenes) || json_object_size(scenes) > MOST_SCENES)
        return job_refuse(job, NULL,
                          "It needs \"scenes\", with 1 to %d of them by name, as in {\"rom\": "
                          "\"out/rom.bin\", \"scenes\": {\"title\": {\"frames\": 60}}}.",
                          MOST_SCENES);
    CheckScene shared = {.expects[EXPECT_PICTURES] = true,
                         .ceilings = {INFINITY, INFINITY, INFINITY}};
    if (!read_members(&shared, plan->json, "", &plan->arena, job)) return false;
    plan->scenes = arena_zeroed(&plan->arena, json_object_size(scenes), sizeof *plan->scenes);
    json_object_foreach(scenes, shared.name, object) {
        const char *pointer = arena_printf(&plan->arena, "/scenes/%s", shared.name);
        CheckScene scene = shared;
        if (!json_is_object(object))
            return job_refuse(job, pointer, "A scene is an object, such as {\"frames\": 60}.");
        if (!check_name(plan, scene.name, pointer, job) ||
            !read_members(&scene, object, pointer, &plan->arena, job))
            return false;
        if (!scene.input)
            return job_refuse(job, pointer,
                              "It needs a \"rom\" or a \"spec\", here or at the top of the file.");
        plan->scenes[plan->count++] = scene;
    }
    return true;
}

void check_plan_free(CheckPlan *plan) {
    json_decref(plan->json);
    arena_free(&plan->arena);
}
