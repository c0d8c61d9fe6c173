#include "base/assets.h"

#include <string.h>

const struct ts_asset *ts_asset_find(const char *path)
{
    for (const struct ts_asset *asset = ts_assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset;
    return NULL;
}
