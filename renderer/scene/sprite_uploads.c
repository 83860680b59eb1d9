#include "renderer/scene/sprite_uploads.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum { UNSEEN = NO_HOME - 1, SEEN = NO_HOME - 2 };

typedef struct {
    SpritePicture *const *items;
    size_t count;
} Pictures;

/* What one sheet asks for over the whole animation. */
typedef struct {
    size_t tiles, largest; /* of the pictures that it shows */
    size_t slots[2];       /* the most that it shows on one frame, and on two in a row */
} Demand;

static Pictures shown_on(const UploadPlan *plan, uint32_t frame) {
    if (frame >= plan->frames) return (Pictures){0};
    return (Pictures){plan->shown + plan->starts[frame],
                      plan->starts[frame + 1] - plan->starts[frame]};
}

static bool includes(Pictures pictures, const SpritePicture *picture) {
    for (size_t k = 0; k < pictures.count; k++)
        if (pictures.items[k] == picture) return true;
    return false;
}

static bool list_shown(UploadPlan *plan, const SceneSprites *set, Scroller *scroller, Arena *arena,
                       Job *job) {
    size_t *starts = arena_zeroed(arena, (size_t)plan->frames + 1, sizeof *starts);
    Buffer shown = {0};
    bool played = true;
    for (uint32_t frame = 0; played && frame < plan->frames; frame++) {
        SpriteTable table;
        played = scroller_next(scroller, job) && sprites_table(set, &scroller->pose, &table, job);
        size_t count = 0;
        for (size_t k = 0; played && k < table.count; k++)
            if (table.pictures[k] &&
                !includes((Pictures){table.pictures, count}, table.pictures[k]))
                table.pictures[count++] = table.pictures[k];
        buffer_append(&shown, table.pictures, count * sizeof(SpritePicture *));
        starts[frame + 1] = starts[frame] + count;
    }
    buffer_append(&shown, &(SpritePicture *){NULL}, sizeof(SpritePicture *));
    plan->shown = arena_copy(arena, shown.data, shown.size);
    plan->starts = starts;
    buffer_free(&shown);
    return played;
}

static size_t count_owned(Pictures pictures, size_t owner, Pictures but) {
    size_t count = 0;
    for (size_t k = 0; k < pictures.count; k++)
        count += pictures.items[k]->owner == owner && !includes(but, pictures.items[k]);
    return count;
}

/* Marks every picture that shows as SEEN. */
static bool add_up(const UploadPlan *plan, Demand *demands, Job *job) {
    for (SpritePicture *const *picture = plan->shown; *picture; picture++)
        (*picture)->home = UNSEEN;
    for (uint32_t frame = 0; frame < plan->frames; frame++) {
        if (!job_continues(job)) return false;
        const Pictures now = shown_on(plan, frame), next = shown_on(plan, frame + 1);
        for (size_t k = 0; k < now.count; k++) {
            SpritePicture *picture = now.items[k];
            Demand *demand = &demands[picture->owner];
            if (picture->home == UNSEEN) demand->tiles += picture->tile_count;
            picture->home = SEEN;
            demand->largest = MAX(demand->largest, picture->tile_count);
            if (count_owned((Pictures){now.items, k}, picture->owner, (Pictures){0})) continue;
            const size_t own = count_owned(now, picture->owner, (Pictures){0});
            const size_t both = own + count_owned(next, picture->owner, now);
            demand->slots[0] = MAX(demand->slots[0], own);
            demand->slots[1] = MAX(demand->slots[1], both);
        }
    }
    return true;
}

/* Slots are no use to a sheet that fits in as few tiles whole. */
static size_t tiles_for(const Demand *demand, bool ahead) {
    return MIN(demand->tiles, demand->slots[ahead] * demand->largest);
}

bool uploads_plan(UploadPlan *plan, SceneSprites *set, Scroller *scroller, uint32_t frames,
                  size_t room, Arena *arena, Job *job) {
    const size_t sheets = set->plan->spec->sprites.count;
    Demand *demands = arena_zeroed(arena, sheets, sizeof *demands);
    *plan = (UploadPlan){.frames = frames};
    if (!list_shown(plan, set, scroller, arena, job) || !add_up(plan, demands, job)) return false;

    size_t needed = 0, all = 0;
    for (size_t k = 0; k < sheets; k++) {
        needed += tiles_for(&demands[k], false);
        all += demands[k].tiles;
    }
    bool *stays = arena_zeroed(arena, sheets, sizeof *stays);
    plan->slots.items = arena_zeroed(arena, sheets * 2 * MOST_SPRITES, sizeof(UploadSlot));
    memset(set->tiles, 0, TILE_SLOTS * sizeof *set->tiles);
    set->tile_count = 0;
    /* Spare room goes first to slots for the next frame's pictures, which can then start early. */
    for (size_t k = 0; k < sheets; k++) {
        const Demand *demand = &demands[k];
        const size_t more = tiles_for(demand, true) - tiles_for(demand, false);
        const bool ahead = needed + more <= room;
        needed += ahead ? more : 0;
        stays[k] = all <= room || tiles_for(demand, ahead) == demand->tiles;
        for (size_t slot = 0; !stays[k] && slot < demand->slots[ahead]; slot++) {
            plan->slots.items[plan->slots.count++] = (UploadSlot){k, (uint32_t)set->tile_count};
            set->tile_count += demand->largest;
        }
    }
    /* The rest keeps the earliest pictures, since a loop has no time to send frame 0's early. */
    for (SpritePicture *const *shown = plan->shown; *shown; shown++) {
        SpritePicture *picture = *shown;
        if (picture->home != SEEN) continue;
        const size_t more = stays[picture->owner] ? 0 : picture->tile_count;
        picture->home = NO_HOME;
        if (more && needed + more > room) continue;
        needed += more;
        sprites_give_home(set, picture);
    }
    return true;
}

/* One frame's uploading. */
typedef struct {
    const UploadPlan *plan;
    const SceneSprites *set;
    Upload *uploads;
    Pictures now, next;
    WriteList *writes;
} Uploader;

static Upload *holder_of(const Uploader *uploader, const SpritePicture *picture) {
    for (size_t k = 0; k < uploader->plan->slots.count; k++)
        if (uploader->uploads[k].picture == picture) return &uploader->uploads[k];
    return NULL;
}

/* The slot that holds it, or else one that holds nothing of this frame's or of `kept`. */
static Upload *claim_slot(const Uploader *uploader, const SpritePicture *picture, Pictures kept) {
    Upload *upload = holder_of(uploader, picture);
    for (size_t k = 0; !upload && k < uploader->plan->slots.count; k++) {
        const SpritePicture *held = uploader->uploads[k].picture;
        if (uploader->plan->slots.items[k].owner != picture->owner ||
            includes(uploader->now, held) || includes(kept, held))
            continue;
        upload = &uploader->uploads[k];
        *upload = (Upload){picture};
    }
    return upload;
}

static uint32_t first_tile_of(const Uploader *uploader, const Upload *upload) {
    return uploader->set->first_tile +
           uploader->plan->slots.items[upload - uploader->uploads].first;
}

/* Returns how many tiles it sent. */
static uint32_t send(const Uploader *uploader, Upload *upload, uint32_t most) {
    const uint32_t count = MIN(most, upload->picture->tile_count - upload->loaded);
    for (uint32_t k = 0; k < count; k++, upload->loaded++) {
        const uint32_t slot = first_tile_of(uploader, upload) + upload->loaded;
        const BlockWrite block = {WRITE_TILES, VDP_VRAM, (uint16_t)(slot * TILE_BYTES), 2,
                                  TILE_WORDS};
        tile_words(&upload->picture->tiles[upload->loaded],
                   write_list_block(uploader->writes, block));
    }
    return count;
}

static uint32_t send_this_frames(const Uploader *uploader) {
    uint32_t sent = 0;
    for (size_t k = 0; k < uploader->now.count; k++) {
        const SpritePicture *picture = uploader->now.items[k];
        if (picture->home != NO_HOME) continue;
        Upload *upload = claim_slot(uploader, picture, uploader->next);
        if (!upload) upload = claim_slot(uploader, picture, (Pictures){0});
        assert(upload);
        sent += send(uploader, upload, UINT32_MAX);
    }
    return sent;
}

/* Shares the tiles of both frames evenly between their blanks. */
static void send_early(const Uploader *uploader, uint32_t sent) {
    uint32_t coming = 0;
    for (size_t k = 0; k < uploader->next.count; k++) {
        const SpritePicture *picture = uploader->next.items[k];
        const Upload *upload = holder_of(uploader, picture);
        if (picture->home == NO_HOME) coming += picture->tile_count - (upload ? upload->loaded : 0);
    }
    uint32_t share = coming > sent ? (coming - sent) / 2 : 0;
    for (size_t k = 0; share && k < uploader->next.count; k++) {
        const SpritePicture *picture = uploader->next.items[k];
        Upload *upload =
            picture->home == NO_HOME ? claim_slot(uploader, picture, uploader->next) : NULL;
        if (upload) share -= send(uploader, upload, share);
    }
}

void uploads_write(const UploadPlan *plan, const SceneSprites *set, uint32_t frame, Upload *uploads,
                   SpriteTable *table, WriteList *writes) {
    const Uploader uploader = {
        plan, set, uploads, shown_on(plan, frame), shown_on(plan, frame + 1), writes};
    send_early(&uploader, send_this_frames(&uploader));
    for (size_t k = 0; k < table->count; k++) {
        const SpritePicture *picture = table->pictures[k];
        if (!picture) continue;
        table->entries[k][SPRITE_TILE_WORD] +=
            (uint16_t)(picture->home == NO_HOME
                           ? first_tile_of(&uploader, holder_of(&uploader, picture))
                           : set->first_tile + (uint32_t)picture->home);
    }
}
