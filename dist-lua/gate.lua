if not package.loaded.crawlbrake then dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "crawlbrake.lua") end return package.loaded.crawlbrake.gate()
