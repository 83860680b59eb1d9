/* The API in OpenAPI 3.1, made from the tables of routes, outputs and options. */
#pragma once

#include <jansson.h>

json_t *openapi_document(void);
