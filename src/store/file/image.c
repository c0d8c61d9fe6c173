#include "store/file/image.h"

#include <stdlib.h>

void ts_image_clear(struct ts_image *image)
{
    ts_strings_clear(&image->paths);
    ts_strings_clear(&image->topic_names);
    ts_strings_clear(&image->metadata);
    free(image->digest.coherence);
    free(image->trace);
}

void *ts_image_at(const struct ts_image *image, struct ts_place place)
{
    const void *parts[] = {
        [TS_IN_IMAGE] = image,
        [TS_IN_DOCUMENTS] = image->documents,
        [TS_IN_CORPUS] = image->corpus,
        [TS_IN_SNAPSHOT] = image->snapshot,
    };
    return (char *)parts[place.part] + place.offset;
}
