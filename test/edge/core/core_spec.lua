-- Run by core.test.ts, which compiles the edge into the working folder and writes the cases there.
local json = require("dkjson")

local function read(name)
  local file = assert(io.open(name))
  local text = file:read("*a")
  file:close()
  return (json.decode(text))
end

for module, functions in pairs(read("vectors.json")) do
  for name, vectors in pairs(functions) do
    it(name, function()
      for _, vector in ipairs(vectors) do
        assert.same(vector[2], require("core." .. module)[name](unpack(vector[1])), json.encode(vector[1]))
      end
    end)
  end
end

for _, scene in ipairs(read("scenes.json")) do
  it(scene.name, function()
    local classify, shape = require("core.classify"), require("core.shape")
    local shapes, counts = {}, {}
    for subject in pairs(scene.decisions) do
      table.insert(shapes, shape.parseShape(shape.shapeName(subject)))
    end
    local gate = require("core.gate").createGate(scene.policy, {
      shapes = shapes,
      decisionsOn = function(subject) return scene.decisions[subject] end,
      count = function(name, subject, ends)
        local key = name .. " " .. subject .. " " .. ends
        counts[key] = (counts[key] or 0) + 1
        return counts[key]
      end,
      hash = function(bytes) return (bytes:gsub(" ", "")) end,
    })
    local classifier, findBot = classify.createClassifier(scene.policy), classify.createBotFinder(scene.policy)
    for index, step in ipairs(scene.steps) do
      local request = step.request
      local verdict = gate(request, classifier(request), findBot(request.userAgent)).verdict
      assert.same({ index, step.verdict, step.flags }, { index, verdict, request.flags })
    end
  end)
end
