// Random chains across every kind of handle, on several threads. Each thread first works on buffers
// of its own. Then the handles are dealt out anew, so that all race to convert and drop them.
#include <pthread.h>

#include "tests/faces/chain.h"

enum { SEEDS = 40, THREADS = 4, PRIVATE_STEPS = 400, SHARED_STEPS = 60 };

static void *run_chain(void *argument) {
  chain *c = argument;
  for (int i = 0; i < (c->shares_buffers ? SHARED_STEPS : PRIVATE_STEPS); i++) chain_step(c);
  if (c->shares_buffers) chain_destroy_links(c);
  return NULL;
}

static void run_all(chain *chains) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    CU_ASSERT_FATAL(pthread_create(&threads[i], NULL, run_chain, &chains[i]) == 0);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static void deal_links(chain *chains) {
  for (int link = 0; link < CHAIN_LINKS; link++) {
    chain_link held[THREADS];
    for (int i = 0; i < THREADS; i++) held[i] = chains[i].links[link];
    for (int i = 0; i < THREADS; i++) chains[i].links[link] = held[(i + link) % THREADS];
  }
  for (int i = 0; i < THREADS; i++) chains[i].shares_buffers = true;
}

static void every_chain_agrees_with_the_model(void) {
  int deletions = 0, moves = 0, refusals = 0;
  for (int seed = 0; seed < SEEDS; seed++) {
    chain chains[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) chains[i].random = (uint64_t)seed * THREADS + (uint64_t)i;
    run_all(chains);
    deal_links(chains);
    run_all(chains);
    for (int i = 0; i < THREADS; i++) {
      deletions += chain_settle(&chains[i]);
      moves += chains[i].moves;
      refusals += chains[i].refusals;
      EXPECT(!chains[i].failure[0], "seed %d, thread %d: %s", seed, i, chains[i].failure);
    }
  }
  EXPECT(deletions > 1000 && moves > 1000 && refusals > 100,
         "the chains reach too little: %d deletions, %d moves, %d refusals", deletions, moves,
         refusals);
}

TEST_SUITE(chains, TEST(every_chain_agrees_with_the_model))
