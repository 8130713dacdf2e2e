return (package.loaded.crawlbrake or dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "crawlbrake.lua")).gate()
