/* The whole of libtopicscope. */
#ifndef TOPICSCOPE_TOPICSCOPE_H
#define TOPICSCOPE_TOPICSCOPE_H

#include "topicscope/corpus.h"
#include "topicscope/documents.h"
#include "topicscope/error.h"
#include "topicscope/export.h"
#include "topicscope/generate.h"
#include "topicscope/groups.h"
#include "topicscope/job.h"
#include "topicscope/map.h"
#include "topicscope/matching.h"
#include "topicscope/metadata.h"
#include "topicscope/model.h"
#include "topicscope/output.h"
#include "topicscope/pattern.h"
#include "topicscope/quality.h"
#include "topicscope/ranking.h"
#include "topicscope/recipe.h"
#include "topicscope/run.h"
#include "topicscope/samples.h"
#include "topicscope/search.h"
#include "topicscope/store.h"
#include "topicscope/strings.h"
#include "topicscope/sweep.h"
#include "topicscope/task.h"

#endif
