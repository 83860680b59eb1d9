/* Answers that are built into the program: presets, the page, the schema and OpenAPI. */
#pragma once

#include "api/http/answer.h"
#include "api/http/request.h"
#include <jansson.h>

bool preset_find(const char *name, Span *spec, Job *job);

/* For the routes that are cached and need no worker. */
bool answer_document(Answer *answer, const Request *request, Job *job);

/* The API in OpenAPI 3.1, made from the tables of routes, outputs and options. */
json_t *openapi_document(void);
