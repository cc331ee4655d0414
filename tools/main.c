// paddle-model: looks into, merges and times legacy models.
#include <locale.h>

#include "tools/commands.h"
#include "tools/text.h"

static paddle_error run_command(model_file *file, const options *chosen) {
  switch (chosen->command) {
    case COMMAND_INFO: return chosen->dot ? run_dot(file, chosen) : run_info(file, chosen);
    case COMMAND_MERGE: return run_merge(file, chosen);
    default: return run_bench(file, chosen);
  }
}

static paddle_error run(const options *chosen) {
  model_file file;
  PD_TRY(pd_model_open(&file.stream, chosen->model));
  paddle_error error =
      pd_about_file(chosen->model, pd_config_parse(&file.config, file.stream.config));
  if (!error) error = run_command(&file, chosen);
  pd_config_free(&file.config);
  pd_model_close(&file.stream);
  return error;
}

int main(int argc, char **argv) {
  // Names in a config are UTF-8, and so is a DOT file, whatever the user's locale.
  setlocale(LC_CTYPE, "C.UTF-8");
  options chosen = parse_options(argc, argv);
  return exit_status(run(&chosen));
}
