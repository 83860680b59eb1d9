/* Moves lines to other parts of the plane where they would otherwise want the same cells. */
#pragma once

#include "renderer/scene/strips.h"

/* Changes view->given, which starts as view->wanted. With `rows_apart`, each row of the plane is
 * packed alone, which may give the lines of one band different values. False where there is no
 * room. */
bool pack_lines(const PlaneView *view, bool rows_apart);
