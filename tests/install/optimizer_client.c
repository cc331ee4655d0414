/* A program written for the legacy optimizer API, valid as C99 and as C++98. */
#include <stddef.h>

#include "paddle/optimizer/optimizer.h"

int main(void) {
  float weights[] = {1, 2}, gradient[] = {0.5F, -1};
  struct paddle_optimizer *o = paddle_create_optimizer(NULL, 0, PADDLE_ELEMENT_TYPE_FLOAT32,
                                                       weights, sizeof weights, NULL, 0);
  int status = paddle_update_parameter(o, PADDLE_ELEMENT_TYPE_FLOAT32, gradient, sizeof gradient);
  paddle_release_optimizer(o);
  return status == PADDLE_SUCCESS && weights[0] == 0.5F && weights[1] == 3 ? 0 : 1;
}
