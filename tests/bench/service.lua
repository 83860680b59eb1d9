-- For wrk. Arguments: "fresh", "mixed" or "steady" (the URL as it is), the milliseconds between a
-- connection's requests, and presets. Prints how often each status came.
local mode, pause, presets, serial
local threads = {}
statuses = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  mode, pause, presets = arguments[1], tonumber(arguments[2]), { unpack(arguments, 3) }
  serial = pause * 1000
  math.randomseed(1)
end

function delay()
  return pause * (0.5 + math.random())
end

-- No cache can have it.
local function fresh(suffix)
  serial = serial + 1
  return wrk.format("POST", "/v1/render." .. suffix, {}, string.format([[{"frames": 120,
    "camera": {"x": "t * 2 + %d"},
    "planes": {"a": {"image": "builtin:palms"}, "b": {"image": "builtin:coast", "effects": [
      {"type": "wave", "lines": [144, 223], "amplitude": 4}]}}}]], serial))
end

local function mixed()
  local preset = "/v1/presets/" .. presets[math.random(#presets)]
  local start = "?start=" .. math.random(0, 200)
  local dice = math.random(1000)
  if dice <= 5 then return fresh("gif") end
  if dice <= 10 then return wrk.format("GET", preset .. ".gif" .. start .. "&frames=60") end
  if dice <= 12 then return wrk.format("GET", preset .. ".apng" .. start .. "&frames=30") end
  if dice <= 15 then return wrk.format("POST", "/v1/stored", {}, '{"frames": ' .. dice .. "}") end
  if dice <= 30 then return wrk.format("GET", preset .. ".gif") end
  if dice <= 70 then return fresh("png") end
  if dice <= 150 then return fresh("hscroll.bin") end
  if dice <= 500 then return wrk.format("GET", preset .. ".png" .. start) end
  if dice <= 600 then return wrk.format("POST", "/v1/render.gif", {}, '{"frame": 1}') end
  if dice <= 650 then return wrk.format("GET", "/v1/inline/AAAA.gif", { Accept = "image/png" }) end
  return wrk.format("GET", ({ preset, "/v1/presets", "/healthz", "/metrics" })[dice % 4 + 1])
end

function request()
  if mode == "steady" then return wrk.format() end
  return mode == "fresh" and fresh("gif") or mixed()
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
end

function done()
  for _, thread in ipairs(threads) do
    for status, count in pairs(thread:get("statuses")) do
      print(string.format("status %d: %d", status, count))
    end
  end
end
