#include "rom/base/stage.h"

#ifdef CAIRN_HOST

static _Thread_local bool is_second;

void stage_choose(bool second) { is_second = second; }

bool stage_is_second(void) { return is_second; }

#endif
