// Saves one of the benchmark's networks as a merged model. Usage: write_model NAME FILE
#include "bench/bench.h"
#include "bench/networks.h"

int main(int argc, char **argv) {
  if (argc != 3) fail("Usage: %s NAME FILE", argv[0]);
  Pd__ModelConfig *config = network_config(argv[1]);
  save_network(config, argv[2]);
  pd__model_config__free_unpacked(config, NULL);
  return EXIT_SUCCESS;
}
