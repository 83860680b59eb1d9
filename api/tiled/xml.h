/* Reads a .tmx or .tsx into the shape of a .tmj or .tsj, so that one reader serves both. */
#pragma once

#include "api/tiled/document.h"

json_t *xml_parse(const Document *document, Span bytes);
