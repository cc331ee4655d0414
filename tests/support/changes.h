// The ways in which one field of a config may be changed, as texts for change_config.
#ifndef PD_TESTS_SUPPORT_CHANGES_H
#define PD_TESTS_SUPPORT_CHANGES_H

#include "tests/support/text_config.h"

typedef struct {
  const Pd__ModelConfig *words;  // has the names and types that strings are changed to
  double one_in;                 // so many of the changes, at random, are listed
  uint64_t *random_state;
  void (*visit)(void *context, const char *change);  // what it puts in the pool does not last
  void *context;
} change_list;

// `prefix` leads to `message` from its config, as "layers[2]." does.
void list_changes(const change_list *list, const char *prefix, const ProtobufCMessage *message);

#endif
