#include <float.h>

typedef float real;
#define REAL_EPSILON FLT_EPSILON
#define KERNEL_NAME TS_KERNEL(ts_svd_single)

#include "model/svd/kernel_body.h"
