-- Compiled from edge/ by `npm run build:lua`.
local BROWSER_SCRIPT = [==["use strict";(()=>{var N=["address","method","host","url","referer","userAgent","contentType","session","user","pass","body"],z=21+N.length*65537,L=2**31-1;var b="crawlbrake_proof",T=16,S=8;function h(e){let[,n,r,o]=e.split(".");return{id:n,until:Number(r),bits:Number(o)}}var f=[];for(let e=2;f.length<64;e++)f.every(n=>e%n!==0)&&f.push(e);var I=e=>e%1*2**32,u=Int32Array.from(f.slice(0,8),e=>I(Math.sqrt(e))),w=Int32Array.from(f,e=>I(Math.cbrt(e))),i=new Int32Array(64);function c(e,n){return e>>>n|e<<32-n}function M(){for(let s=16;s<64;s++){let a=i[s-15],d=i[s-2],m=(c(a,7)^c(a,18)^a>>>3)+(c(d,17)^c(d,19)^d>>>10);i[s]=m+i[s-7]+i[s-16]}let e=u[0],n=u[1],r=u[2],o=u[3],t=u[4],g=u[5],p=u[6],x=u[7];for(let s=0;s<64;s++){let a=(c(t,6)^c(t,11)^c(t,25))+(t&g^~t&p),d=x+a+w[s]+i[s]|0,m=(c(e,2)^c(e,13)^c(e,22))+(e&n^e&r^n&r);x=p,p=g,g=t,t=o+d|0,o=r,r=n,n=e,e=d+m|0}return e+u[0]>>>0}function E(e){let n=0;for(let r=12;r>=0;r-=4){let o=e>>>r&15;n=n<<8|o+(o<10?48:87)}return n}function _(e,n,r){for(let t=0;t<4;t++)i[t]=E(parseInt(e.id.slice(4*t,4*t+4),16));i[6]=1<<31,i[15]=8*(T+S);let o=2**(32-e.bits);for(let t=n;t<n+r;t++)if(i[4]=E(t>>>16),i[5]=E(t),M()<o)return t.toString(16).padStart(S,"0")}var A=1e5,P="crawlbrake",D=4,R=12e4,C,O,y=(O=(C=document.currentScript)==null?void 0:C.dataset.challenge)!=null?O:"";function l(e){for(let n of document.querySelectorAll("[data-crawlbrake]"))n.hidden=n.dataset.crawlbrake!==e}function $(){var o;let n=[...JSON.parse((o=sessionStorage.getItem(P))!=null?o:"[]").filter(t=>t>Date.now()-R),Date.now()],r=n.length>D;return sessionStorage.setItem(P,JSON.stringify(r?[]:n)),r}async function G(){let e=h(y);for(let n=0;;n+=A){await new Promise(o=>{let t=new MessageChannel;t.port1.onmessage=o,t.port2.postMessage(0)});let r=_(e,n,A);if(r!==void 0)return y+r}}async function v(){if($())return l("failed");l("working"),document.cookie=`${b}=${await G()}; Path=/; Max-Age=60; SameSite=Lax`,document.cookie.includes(b)?location.reload():l("failed")}v().catch(()=>l("failed"));})();
]==]

local ____modules = {}
local ____moduleCache = {}
local ____originalRequire = require
local function require(file, ...)
    if ____moduleCache[file] then
        return ____moduleCache[file].value
    end
    if ____modules[file] then
        local module = ____modules[file]
        local value = nil
        if (select("#", ...) > 0) then value = module(...) else value = module(file) end
        ____moduleCache[file] = { value = value }
        return value
    else
        if ____originalRequire then
            return ____originalRequire(file)
        else
            error("module '" .. file .. "' not found")
        end
    end
end
____modules = {
["lualib_bundle"] = function(...) 
local function __TS__StringSubstring(self, start, ____end)
    if ____end ~= ____end then
        ____end = 0
    end
    if ____end ~= nil and start > ____end then
        start, ____end = ____end, start
    end
    if start >= 0 then
        start = start + 1
    else
        start = 1
    end
    if ____end ~= nil and ____end < 0 then
        ____end = 0
    end
    return (string.sub(self, start, ____end))
end

local function __TS__ObjectEntries(obj)
    local result = {}
    local len = 0
    for key in pairs(obj) do
        len = len + 1
        result[len] = {key, obj[key]}
    end
    return result
end

local function __TS__ArrayMap(self, callbackfn, thisArg)
    local result = {}
    for i = 1, #self do
        result[i] = callbackfn(thisArg, self[i], i - 1, self)
    end
    return result
end

local function __TS__Class(self)
    local c = {prototype = {}}
    c.prototype.__index = c.prototype
    c.prototype.constructor = c
    return c
end

local function __TS__New(target, ...)
    local instance = setmetatable({}, target.prototype)
    instance:____constructor(...)
    return instance
end

local function __TS__StringCharCodeAt(self, index)
    if index ~= index then
        index = 0
    end
    if index < 0 then
        return 0 / 0
    end
    return string.byte(self, index + 1) or 0 / 0
end

local function __TS__ArrayPush(self, ...)
    local items = {...}
    local len = #self
    for i = 1, #items do
        len = len + 1
        self[len] = items[i]
    end
    return len
end

local __TS__StringSplit
do
    local sub = string.sub
    local find = string.find
    function __TS__StringSplit(source, separator, limit)
        if limit == nil then
            limit = 4294967295
        end
        if limit == 0 then
            return {}
        end
        local result = {}
        local resultIndex = 1
        if separator == nil or separator == "" then
            for i = 1, #source do
                result[resultIndex] = sub(source, i, i)
                resultIndex = resultIndex + 1
            end
        else
            local currentPos = 1
            while resultIndex <= limit do
                local startPos, endPos = find(source, separator, currentPos, true)
                if not startPos then
                    break
                end
                result[resultIndex] = sub(source, currentPos, startPos - 1)
                resultIndex = resultIndex + 1
                currentPos = endPos + 1
            end
            if resultIndex <= limit then
                result[resultIndex] = sub(source, currentPos)
            end
        end
        return result
    end
end

local function __TS__CountVarargs(...)
    return select("#", ...)
end

local function __TS__SparseArrayNew(...)
    local sparseArray = {...}
    sparseArray.sparseLength = __TS__CountVarargs(...)
    return sparseArray
end

local function __TS__SparseArrayPush(sparseArray, ...)
    local args = {...}
    local argsLen = __TS__CountVarargs(...)
    local listLen = sparseArray.sparseLength
    for i = 1, argsLen do
        sparseArray[listLen + i] = args[i]
    end
    sparseArray.sparseLength = listLen + argsLen
end

local function __TS__SparseArraySpread(sparseArray)
    local _unpack = unpack or table.unpack
    return _unpack(sparseArray, 1, sparseArray.sparseLength)
end

local function __TS__StringAccess(self, index)
    if index >= 0 and index < #self then
        return (string.sub(self, index + 1, index + 1))
    end
end

local __TS__MathModf = math.modf

local __TS__NumberToString
do
    local radixChars = "0123456789abcdefghijklmnopqrstuvwxyz"
    function __TS__NumberToString(self, radix)
        if radix == nil or radix == 10 or self == math.huge or self == -math.huge or self ~= self then
            return tostring(self)
        end
        radix = math.floor(radix)
        if radix < 2 or radix > 36 then
            error("toString() radix argument must be between 2 and 36", 0)
        end
        local integer, fraction = __TS__MathModf(math.abs(self))
        local result = ""
        if radix == 8 then
            result = string.format("%o", integer)
        elseif radix == 16 then
            result = string.format("%x", integer)
        else
            repeat
                do
                    result = __TS__StringAccess(radixChars, integer % radix) .. result
                    integer = math.floor(integer / radix)
                end
            until not (integer ~= 0)
        end
        if fraction ~= 0 then
            result = result .. "."
            local delta = 1e-16
            repeat
                do
                    fraction = fraction * radix
                    delta = delta * radix
                    local digit = math.floor(fraction)
                    result = result .. __TS__StringAccess(radixChars, digit)
                    fraction = fraction - digit
                end
            until not (fraction >= delta)
        end
        if self < 0 then
            result = "-" .. result
        end
        return result
    end
end

local function __TS__ArraySlice(self, first, last)
    local len = #self
    first = first or 0
    if first < 0 then
        first = len + first
        if first < 0 then
            first = 0
        end
    else
        if first > len then
            first = len
        end
    end
    last = last or len
    if last < 0 then
        last = len + last
        if last < 0 then
            last = 0
        end
    else
        if last > len then
            last = len
        end
    end
    local out = {}
    first = first + 1
    last = last + 1
    local n = 1
    while first < last do
        out[n] = self[first]
        first = first + 1
        n = n + 1
    end
    return out
end

local function __TS__ArraySort(self, compareFn)
    if compareFn ~= nil then
        table.sort(
            self,
            function(a, b) return compareFn(nil, a, b) < 0 end
        )
    else
        table.sort(self)
    end
    return self
end

local __TS__Symbol, Symbol
do
    local symbolMetatable = {__tostring = function(self)
        return ("Symbol(" .. (self.description or "")) .. ")"
    end}
    function __TS__Symbol(description)
        return setmetatable({description = description}, symbolMetatable)
    end
    Symbol = {
        asyncDispose = __TS__Symbol("Symbol.asyncDispose"),
        dispose = __TS__Symbol("Symbol.dispose"),
        iterator = __TS__Symbol("Symbol.iterator"),
        hasInstance = __TS__Symbol("Symbol.hasInstance"),
        species = __TS__Symbol("Symbol.species"),
        toStringTag = __TS__Symbol("Symbol.toStringTag")
    }
end

local __TS__Iterator
do
    local function iteratorGeneratorStep(self)
        local co = self.____coroutine
        local status, value = coroutine.resume(co)
        if not status then
            error(value, 0)
        end
        if coroutine.status(co) == "dead" then
            return
        end
        return true, value
    end
    local function iteratorIteratorStep(self)
        local result = self:next()
        if result.done then
            return
        end
        return true, result.value
    end
    local function iteratorStringStep(self, index)
        index = index + 1
        if index > #self then
            return
        end
        return index, string.sub(self, index, index)
    end
    function __TS__Iterator(iterable)
        if type(iterable) == "string" then
            return iteratorStringStep, iterable, 0
        elseif iterable.____coroutine ~= nil then
            return iteratorGeneratorStep, iterable
        elseif iterable[Symbol.iterator] then
            local iterator = iterable[Symbol.iterator](iterable)
            return iteratorIteratorStep, iterator
        else
            return ipairs(iterable)
        end
    end
end

local Map
do
    Map = __TS__Class()
    Map.name = "Map"
    function Map.prototype.____constructor(self, entries)
        self[Symbol.toStringTag] = "Map"
        self.items = {}
        self.size = 0
        self.nextKey = {}
        self.previousKey = {}
        if entries == nil then
            return
        end
        local iterable = entries
        if iterable[Symbol.iterator] then
            local iterator = iterable[Symbol.iterator](iterable)
            while true do
                local result = iterator:next()
                if result.done then
                    break
                end
                local value = result.value
                self:set(value[1], value[2])
            end
        else
            local array = entries
            for ____, kvp in ipairs(array) do
                self:set(kvp[1], kvp[2])
            end
        end
    end
    function Map.prototype.clear(self)
        self.items = {}
        self.nextKey = {}
        self.previousKey = {}
        self.firstKey = nil
        self.lastKey = nil
        self.size = 0
    end
    function Map.prototype.delete(self, key)
        local contains = self:has(key)
        if contains then
            self.size = self.size - 1
            local next = self.nextKey[key]
            local previous = self.previousKey[key]
            if next ~= nil and previous ~= nil then
                self.nextKey[previous] = next
                self.previousKey[next] = previous
            elseif next ~= nil then
                self.firstKey = next
                self.previousKey[next] = nil
            elseif previous ~= nil then
                self.lastKey = previous
                self.nextKey[previous] = nil
            else
                self.firstKey = nil
                self.lastKey = nil
            end
            self.nextKey[key] = nil
            self.previousKey[key] = nil
        end
        self.items[key] = nil
        return contains
    end
    function Map.prototype.forEach(self, callback)
        for ____, key in __TS__Iterator(self:keys()) do
            callback(nil, self.items[key], key, self)
        end
    end
    function Map.prototype.get(self, key)
        return self.items[key]
    end
    function Map.prototype.has(self, key)
        return self.nextKey[key] ~= nil or self.lastKey == key
    end
    function Map.prototype.set(self, key, value)
        local isNewValue = not self:has(key)
        if isNewValue then
            self.size = self.size + 1
        end
        self.items[key] = value
        if self.firstKey == nil then
            self.firstKey = key
            self.lastKey = key
        elseif isNewValue then
            self.nextKey[self.lastKey] = key
            self.previousKey[key] = self.lastKey
            self.lastKey = key
        end
        return self
    end
    Map.prototype[Symbol.iterator] = function(self)
        return self:entries()
    end
    function Map.prototype.entries(self)
        local function getFirstKey()
            return self.firstKey
        end
        local items = self.items
        local nextKey = self.nextKey
        local key
        local started = false
        return {
            [Symbol.iterator] = function(self)
                return self
            end,
            next = function(self)
                if not started then
                    started = true
                    key = getFirstKey(nil)
                else
                    key = nextKey[key]
                end
                return {done = not key, value = {key, items[key]}}
            end
        }
    end
    function Map.prototype.keys(self)
        local function getFirstKey()
            return self.firstKey
        end
        local nextKey = self.nextKey
        local key
        local started = false
        return {
            [Symbol.iterator] = function(self)
                return self
            end,
            next = function(self)
                if not started then
                    started = true
                    key = getFirstKey(nil)
                else
                    key = nextKey[key]
                end
                return {done = not key, value = key}
            end
        }
    end
    function Map.prototype.values(self)
        local function getFirstKey()
            return self.firstKey
        end
        local items = self.items
        local nextKey = self.nextKey
        local key
        local started = false
        return {
            [Symbol.iterator] = function(self)
                return self
            end,
            next = function(self)
                if not started then
                    started = true
                    key = getFirstKey(nil)
                else
                    key = nextKey[key]
                end
                return {done = not key, value = items[key]}
            end
        }
    end
    Map[Symbol.species] = Map
end

local function __TS__ArrayFilter(self, callbackfn, thisArg)
    local result = {}
    local len = 0
    for i = 1, #self do
        if callbackfn(thisArg, self[i], i - 1, self) then
            len = len + 1
            result[len] = self[i]
        end
    end
    return result
end

local function __TS__ArrayIsArray(value)
    return type(value) == "table" and (value[1] ~= nil or next(value) == nil)
end

local function __TS__ArrayConcat(self, ...)
    local items = {...}
    local result = {}
    local len = 0
    for i = 1, #self do
        len = len + 1
        result[len] = self[i]
    end
    for i = 1, #items do
        local item = items[i]
        if __TS__ArrayIsArray(item) then
            for j = 1, #item do
                len = len + 1
                result[len] = item[j]
            end
        else
            len = len + 1
            result[len] = item
        end
    end
    return result
end

local function __TS__ArrayIncludes(self, searchElement, fromIndex)
    if fromIndex == nil then
        fromIndex = 0
    end
    local len = #self
    local k = fromIndex
    if fromIndex < 0 then
        k = len + fromIndex
    end
    if k < 0 then
        k = 0
    end
    for i = k + 1, len do
        if self[i] == searchElement then
            return true
        end
    end
    return false
end

local function __TS__StringStartsWith(self, searchString, position)
    if position == nil or position < 0 then
        position = 0
    end
    return string.sub(self, position + 1, #searchString + position) == searchString
end

local function __TS__StringEndsWith(self, searchString, endPosition)
    if endPosition == nil or endPosition > #self then
        endPosition = #self
    end
    return string.sub(self, endPosition - #searchString + 1, endPosition) == searchString
end

local function __TS__StringTrim(self)
    local result = string.gsub(self, "^[%s ﻿]*(.-)[%s ﻿]*$", "%1")
    return result
end

local function __TS__Number(value)
    local valueType = type(value)
    if valueType == "number" then
        return value
    elseif valueType == "string" then
        local numberValue = tonumber(value)
        if numberValue then
            return numberValue
        end
        if value == "Infinity" then
            return math.huge
        end
        if value == "-Infinity" then
            return -math.huge
        end
        local stringWithoutSpaces = string.gsub(value, "%s", "")
        if stringWithoutSpaces == "" then
            return 0
        end
        return 0 / 0
    elseif valueType == "boolean" then
        return value and 1 or 0
    else
        return 0 / 0
    end
end

local function __TS__ArrayFind(self, predicate, thisArg)
    for i = 1, #self do
        local elem = self[i]
        if predicate(thisArg, elem, i - 1, self) then
            return elem
        end
    end
    return nil
end

local function __TS__ArrayEntries(array)
    local key = 0
    return {
        [Symbol.iterator] = function(self)
            return self
        end,
        next = function(self)
            local result = {done = array[key + 1] == nil, value = {key, array[key + 1]}}
            key = key + 1
            return result
        end
    }
end

local function __TS__StringIncludes(self, searchString, position)
    if not position then
        position = 1
    else
        position = position + 1
    end
    local index = string.find(self, searchString, position, true)
    return index ~= nil
end

local __TS__StringReplace
do
    local sub = string.sub
    function __TS__StringReplace(source, searchValue, replaceValue)
        local startPos, endPos = string.find(source, searchValue, nil, true)
        if not startPos then
            return source
        end
        local before = sub(source, 1, startPos - 1)
        local replacement = type(replaceValue) == "string" and replaceValue or replaceValue(nil, searchValue, startPos - 1, source)
        local after = sub(source, endPos + 1)
        return (before .. replacement) .. after
    end
end

local function __TS__ArraySome(self, callbackfn, thisArg)
    for i = 1, #self do
        if callbackfn(thisArg, self[i], i - 1, self) then
            return true
        end
    end
    return false
end

local function __TS__ArrayFlatMap(self, callback, thisArg)
    local result = {}
    local len = 0
    for i = 1, #self do
        local value = callback(thisArg, self[i], i - 1, self)
        if __TS__ArrayIsArray(value) then
            for j = 1, #value do
                len = len + 1
                result[len] = value[j]
            end
        else
            len = len + 1
            result[len] = value
        end
    end
    return result
end

local function __TS__ObjectAssign(target, ...)
    local sources = {...}
    for i = 1, #sources do
        local source = sources[i]
        if type(source) == "table" then
            for key in pairs(source) do
                target[key] = source[key]
            end
        end
    end
    return target
end

local function __TS__ObjectFromEntries(entries)
    local obj = {}
    local iterable = entries
    if iterable[Symbol.iterator] then
        local iterator = iterable[Symbol.iterator](iterable)
        while true do
            local result = iterator:next()
            if result.done then
                break
            end
            local value = result.value
            obj[value[1]] = value[2]
        end
    else
        for ____, entry in ipairs(entries) do
            obj[entry[1]] = entry[2]
        end
    end
    return obj
end

local function __TS__ArrayEvery(self, callbackfn, thisArg)
    for i = 1, #self do
        if not callbackfn(thisArg, self[i], i - 1, self) then
            return false
        end
    end
    return true
end

local function __TS__ObjectKeys(obj)
    local result = {}
    local len = 0
    for key in pairs(obj) do
        len = len + 1
        result[len] = key
    end
    return result
end

return {
  __TS__StringSubstring = __TS__StringSubstring,
  __TS__ObjectEntries = __TS__ObjectEntries,
  __TS__ArrayMap = __TS__ArrayMap,
  __TS__Class = __TS__Class,
  __TS__New = __TS__New,
  __TS__StringCharCodeAt = __TS__StringCharCodeAt,
  __TS__ArrayPush = __TS__ArrayPush,
  __TS__StringSplit = __TS__StringSplit,
  __TS__SparseArrayNew = __TS__SparseArrayNew,
  __TS__SparseArrayPush = __TS__SparseArrayPush,
  __TS__SparseArraySpread = __TS__SparseArraySpread,
  __TS__NumberToString = __TS__NumberToString,
  __TS__ArraySlice = __TS__ArraySlice,
  __TS__ArraySort = __TS__ArraySort,
  Map = Map,
  __TS__ArrayFilter = __TS__ArrayFilter,
  __TS__ArrayConcat = __TS__ArrayConcat,
  __TS__ArrayIncludes = __TS__ArrayIncludes,
  __TS__StringStartsWith = __TS__StringStartsWith,
  __TS__StringEndsWith = __TS__StringEndsWith,
  __TS__StringTrim = __TS__StringTrim,
  __TS__Number = __TS__Number,
  __TS__ArrayFind = __TS__ArrayFind,
  __TS__ArrayEntries = __TS__ArrayEntries,
  __TS__Iterator = __TS__Iterator,
  __TS__StringIncludes = __TS__StringIncludes,
  __TS__StringReplace = __TS__StringReplace,
  __TS__ArraySome = __TS__ArraySome,
  __TS__ArrayFlatMap = __TS__ArrayFlatMap,
  __TS__ObjectAssign = __TS__ObjectAssign,
  __TS__ObjectFromEntries = __TS__ObjectFromEntries,
  __TS__ArrayEvery = __TS__ArrayEvery,
  __TS__ObjectKeys = __TS__ObjectKeys
}
 end,
["core.settings"] = function(...) 
local ____exports = {}
____exports.SETTINGS_FORMAT = 1
return ____exports
 end,
["platform.native"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__ObjectEntries = ____lualib.__TS__ObjectEntries
local ____exports = {}
local ffi = require("ffi")
function ____exports.bind(signatures, prefix, library)
    if prefix == nil then
        prefix = ""
    end
    if library == nil then
        library = ffi.C
    end
    local bound = {}
    for ____, ____value in ipairs(__TS__ObjectEntries(signatures)) do
        local name = ____value[1]
        local signature = ____value[2]
        local parameters = (string.find(signature, "(", nil, true) or 0) - 1
        local alias = ("crawlbrake_" .. prefix) .. name
        ffi.cdef(((((((__TS__StringSubstring(signature, 0, parameters) .. " ") .. alias) .. __TS__StringSubstring(signature, parameters)) .. " asm(\"") .. prefix) .. name) .. "\");")
        bound[name] = library[alias]
    end
    return bound
end
function ____exports.newBytes(length)
    return (ffi.new("uint8_t[?]", length))
end
function ____exports.bytesOf(text)
    local bytes = ____exports.newBytes(#text + 1)
    ffi.copy(bytes, text, #text)
    return bytes
end
local ADDRESS = ffi.typeof("intptr_t")
function ____exports.addressOf(pointer)
    return (tonumber(ffi.cast(ADDRESS, pointer)))
end
return ____exports
 end,
["platform.nginx"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____native = require("platform.native")
local bind = ____native.bind
local newBytes = ____native.newBytes
ffi.cdef("volatile unsigned long *crawlbrake_active asm(\"ngx_stat_active\");")
local LONGEST_HOST_NAME = 255
____exports.native = bind({
    now = "double (void)",
    req_get_headers_count = "int (void *, int, void *)",
    req_get_headers = "int (void *, void *, int, int)",
    req_is_internal = "int (void *)",
    req_start_time = "double (void *)",
    is_subrequest = "int (void *)",
    get_resp_status = "int (void *)"
}, "ngx_http_lua_ffi_")
function ____exports.now()
    return (math.floor(____exports.native.now() * 1000 + 0.5))
end
local symbols = ffi.C
local countsConnections = pcall(function() return symbols.crawlbrake_active end)
function ____exports.activeConnections()
    return countsConnections and tonumber(symbols.crawlbrake_active[0]) or 0
end
function ____exports.hostName()
    local libc = bind({gethostname = "int (void *, size_t)"})
    local name = newBytes(LONGEST_HOST_NAME + 1)
    return libc.gethostname(name, LONGEST_HOST_NAME) == 0 and ffi.string(name) or ""
end
function ____exports.sharedDict(name)
    return ngx.shared["crawlbrake_" .. name] or error("include a generated crawlbrake file in the http block")
end
return ____exports
 end,
["platform.slice"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____native = require("platform.native")
local addressOf = ____native.addressOf
local bind = ____native.bind
ffi.cdef("typedef struct { int length; const uint8_t *data; } crawlbrake_slice;")
local ____bind_result_0 = bind({strstr = "const uint8_t *(const void *, const char *)", memchr = "const uint8_t *(const void *, int, size_t)", memcmp = "int (const void *, const char *, size_t)"})
local strstr = ____bind_result_0.strstr
local memchr = ____bind_result_0.memchr
local memcmp = ____bind_result_0.memcmp
function ____exports.newSlice()
    return (ffi.new("crawlbrake_slice"))
end
function ____exports.textOf(slice)
    return (ffi.string(slice.data, slice.length))
end
function ____exports.indexIn(slice, text, from)
    local found = strstr(slice.data + from, text)
    return found == nil and -1 or found - slice.data
end
function ____exports.holds(slice, text)
    return (math.min(
        addressOf(strstr(slice.data, text)),
        1
    ))
end
function ____exports.endAt(slice, byte, from)
    local found = memchr(slice.data + from, byte, slice.length - from)
    return found == nil and slice.length or found - slice.data
end
function ____exports.endsWith(slice, text)
    local at = slice.length - #text
    return at >= 0 and memcmp(slice.data + at, text, #text) == 0
end
return ____exports
 end,
["core.request"] = function(...) 
local ____exports = {}
function ____exports.isRefused(verdict)
    return verdict ~= "pass" and verdict ~= "tag"
end
____exports.FORWARDED = 1
____exports.CROSS_SITE = 2
____exports.ANSWERED_DOCUMENT = 4
____exports.BODY_UNREADABLE = 8
____exports.WOULD_THROTTLE = 16
____exports.SECURE = 32
____exports.WANTS_PAGE = 64
____exports.BUSINESS_EVENT = 128
____exports.NO_REFERER_LOGGED = 256
____exports.NO_USER_AGENT_LOGGED = 512
____exports.NO_BODY_LOGGED = 1024
____exports.FROM_PAGE = 2048
____exports.ASSETS_SHED = 4096
____exports.PREPARED = 8192
____exports.SITE_HAS_ASSETS = 16384
____exports.HEADERS_KNOWN = 1
____exports.SENT_ACCEPT = 2
____exports.SENT_ACCEPT_LANGUAGE = 4
____exports.SENT_ACCEPT_ENCODING = 8
____exports.SENT_FETCH_METADATA = 16
____exports.SENT_CLIENT_HINTS = 32
function ____exports.emptyRequest()
    return {
        time = 0,
        address = "",
        method = "GET",
        host = "",
        url = "/",
        status = 200,
        bytes = 0,
        referer = "",
        userAgent = "",
        contentType = "",
        body = "",
        session = "",
        user = "",
        pass = "",
        traits = 0,
        flags = 0,
        verdict = "pass"
    }
end
return ____exports
 end,
["core.batch"] = function(...) 
local ____exports = {}
____exports.BATCH_MARK = "CB1"
____exports.KEY_ID_DIGITS = 8
____exports.NONCE_BYTES = 12
____exports.TAG_BYTES = 16
____exports.LONGEST_STRING = 65535
____exports.HEAD_BYTES = 21
____exports.STRING_FIELDS = {
    "address",
    "method",
    "host",
    "url",
    "referer",
    "userAgent",
    "contentType",
    "session",
    "user",
    "pass",
    "body"
}
____exports.LARGEST_REQUEST = ____exports.HEAD_BYTES + #____exports.STRING_FIELDS * (2 + ____exports.LONGEST_STRING)
____exports.MOST_BYTES = 2 ^ 31 - 1
function ____exports.emptyCounters()
    return {
        pass = 0,
        tag = 0,
        throttle = 0,
        challenge = 0,
        block = 0,
        shed = 0,
        dropped = 0,
        errors = 0,
        uncollected = 0,
        unchecked = 0,
        badFeedEntries = 0,
        decisionEvictions = 0,
        counterEvictions = 0,
        passesIssued = 0
    }
end
____exports.VERDICTS = {
    "pass",
    "tag",
    "throttle",
    "challenge",
    "block"
}
return ____exports
 end,
["platform.health"] = function(...) 
local ____exports = {}
local ____batch = require("core.batch")
local emptyCounters = ____batch.emptyCounters
____exports.counters = emptyCounters()
local QUIET_SECONDS = 30
local quietUntil = {}
function ____exports.warn(topic, detail)
    if ngx.now() < (quietUntil[topic] or 0) then
        return
    end
    quietUntil[topic] = ngx.now() + QUIET_SECONDS
    ngx.log(
        ngx.ERR,
        "crawlbrake: ",
        topic,
        ": ",
        detail
    )
end
function ____exports.reportError(cause)
    local ____exports_counters_0, ____errors_1 = ____exports.counters, "errors"
    ____exports_counters_0[____errors_1] = ____exports_counters_0[____errors_1] + 1
    ____exports.warn(
        "error",
        tostring(cause)
    )
end
function ____exports.safely(task)
    local succeeded, cause = pcall(task)
    if not succeeded then
        ____exports.reportError(cause)
    end
end
return ____exports
 end,
["platform.steps"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local ____exports = {}
local ____health = require("platform.health")
local reportError = ____health.reportError
____exports.endTrace = gcinfo
local function runAll(steps)
    for index = 0, #steps - 1 do
        if steps[index + 1].outcome == false then
            return
        end
    end
end
function ____exports.sequence(steps)
    local callers = __TS__ArrayMap(
        steps,
        function(____, step) return setmetatable({}, {__index = step}) end
    )
    local function run()
        local succeeded, cause = pcall(runAll, callers)
        if not succeeded then
            reportError(cause)
        end
    end
    jit.off(run)
    return run
end
jit.off(runAll)
return ____exports
 end,
["check.headers"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____native = require("platform.native")
local bytesOf = ____native.bytesOf
local newBytes = ____native.newBytes
local ____nginx = require("platform.nginx")
local native = ____nginx.native
local ____slice = require("platform.slice")
local newSlice = ____slice.newSlice
local textOf = ____slice.textOf
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
ffi.cdef("typedef struct { crawlbrake_slice name, value; } crawlbrake_header;")
____exports.TAG_HEADER = "Crawlbrake-Tag"
local SLOTS = 256
local signatures = ffi.new("int[?]", SLOTS)
local watched = newBytes(SLOTS)
local lastWatched = 0
local function signatureOf(name, length)
    local head = bit.bor(
        bit.bor(
            bit.lshift(
                bit.band(name[0], 31),
                10
            ),
            bit.lshift(
                bit.band(
                    name[bit.rshift(length, 2)],
                    31
                ),
                5
            )
        ),
        bit.band(
            name[bit.rshift(length, 1)],
            31
        )
    )
    return (bit.bor(
        bit.bor(
            bit.bor(
                bit.lshift(
                    bit.band(length, 63),
                    25
                ),
                bit.lshift(head, 10)
            ),
            bit.lshift(
                bit.band(
                    name[bit.rshift(length, 1) + bit.rshift(length, 2)],
                    31
                ),
                5
            )
        ),
        bit.band(name[length - 1], 31)
    ))
end
local function slotOf(signature)
    return (bit.band(
        bit.bxor(
            signature,
            bit.rshift(signature, 10)
        ),
        SLOTS - 1
    ))
end
local function watch(name)
    local signature = signatureOf(
        bytesOf(name),
        #name
    )
    local slot = slotOf(signature)
    if watched[slot] ~= 0 then
        error(name .. " needs a slot of its own")
    end
    signatures[slot] = signature
    lastWatched = lastWatched + 1
    watched[slot] = lastWatched
    return lastWatched
end
____exports.ACCEPT = watch("Accept")
____exports.ACCEPT_ENCODING = watch("Accept-Encoding")
____exports.ACCEPT_LANGUAGE = watch("Accept-Language")
____exports.CLIENT_HINTS = watch("Sec-CH-UA")
____exports.CONTENT_LENGTH = watch("Content-Length")
____exports.CONTENT_TYPE = watch("Content-Type")
local COOKIE = watch("Cookie")
____exports.FETCH_DEST = watch("Sec-Fetch-Dest")
____exports.FETCH_SITE = watch("Sec-Fetch-Site")
____exports.FORWARDED_FOR = watch("X-Forwarded-For")
____exports.REFERER = watch("Referer")
____exports.TAG = watch(____exports.TAG_HEADER)
____exports.TRANSFER_ENCODING = watch("Transfer-Encoding")
____exports.USER_AGENT = watch("User-Agent")
local truncated = ffi.new("int[1]")
local found = ffi.new("struct { int at, times; }[16]")
local FOUND_BYTES = 16 * 8
local NO_BYTES = bytesOf("")
local function newHeaders(most)
    local list = ffi.new("crawlbrake_header[?]", most + 1)
    list[0].value.data = NO_BYTES
    return list
end
local headers = newHeaders(0)
local capacity = 0
local count = 0
function ____exports.listHeaders(r)
    count = native.req_get_headers_count(r, 0, truncated)
    if count > capacity then
        capacity = count + 64
        headers = newHeaders(capacity)
    end
    native.req_get_headers(r, headers + 1, count, 1)
    ffi.fill(found, FOUND_BYTES)
end
function ____exports.findHeaders()
    for at = count, 1, -1 do
        local name = headers[at].name
        local signature = signatureOf(name.data, name.length)
        local slot = slotOf(signature)
        local entry = found[bit.band(
            watched[slot],
            -bit.rshift(
                bit.bxor(signatures[slot], signature) - 1,
                31
            )
        )]
        entry.at = at
        entry.times = entry.times + 1
    end
end
function ____exports.sent(watchedHeader)
    return (bit.rshift(-found[watchedHeader].times, 31))
end
function ____exports.header(watchedHeader)
    return headers[found[watchedHeader].at].value
end
function ____exports.headerValue(watchedHeader)
    return textOf(____exports.header(watchedHeader))
end
local joined = newSlice()
local anchor = {bytes = newBytes(0)}
local function joinCookieHeaders()
    endTrace()
    local values = {}
    for at = 1, count do
        if string.lower(textOf(headers[at].name)) == "cookie" then
            values[#values + 1] = textOf(headers[at].value)
        end
    end
    local text = table.concat(values, "; ")
    anchor.bytes = bytesOf(text)
    joined.data = anchor.bytes
    joined.length = #text
    return joined
end
function ____exports.cookieHeader()
    return found[COOKIE].times > 1 and joinCookieHeaders() or ____exports.header(COOKIE)
end
return ____exports
 end,
["platform.cache"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local ____exports = {}
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local ENTRY_BYTES = 100
____exports.Cache = __TS__Class()
local Cache = ____exports.Cache
Cache.name = "Cache"
function Cache.prototype.____constructor(self, bytes, compute)
    self.bytes = bytes
    self.compute = compute
    self.young = {}
    self.old = {}
    self.room = bytes
end
function Cache.prototype.get(self, key)
    local ____self_young_key_0 = self.young[key]
    if ____self_young_key_0 == nil then
        ____self_young_key_0 = self:fill(key)
    end
    return ____self_young_key_0
end
function Cache.prototype.forget(self, key)
    self.young[key] = nil
    self.old[key] = nil
end
function Cache.prototype.clear(self)
    self.young = {}
    self.old = {}
    self.room = self.bytes
end
function Cache.prototype.fill(self, key)
    endTrace()
    local ____self_old_key_1 = self.old[key]
    if ____self_old_key_1 == nil then
        ____self_old_key_1 = self.compute(key)
    end
    local value = ____self_old_key_1
    if self.room <= 0 then
        self.old = self.young
        self.young = {}
        self.room = self.bytes
    end
    self.room = self.room - (ENTRY_BYTES + #key)
    self.young[key] = value
    return value
end
return ____exports
 end,
["platform.variables"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____native = require("platform.native")
local bind = ____native.bind
local ____slice = require("platform.slice")
local newSlice = ____slice.newSlice
local textOf = ____slice.textOf
ffi.cdef("typedef struct { size_t length; char *data; uintptr_t key; char bytes[24]; } crawlbrake_variable;")
local ____bind_result_0 = bind({hash_key = "uintptr_t (const char *, size_t)", http_get_variable = "crawlbrake_slice *(void *, void *, uintptr_t)", atoof = "int64_t (const void *, size_t)"}, "ngx_")
local hash_key = ____bind_result_0.hash_key
local http_get_variable = ____bind_result_0.http_get_variable
local atoof = ____bind_result_0.atoof
local LENGTH_BITS = 268435455
local CACHED_BIT = bit.lshift(1, 28)
local NOT_FOUND_BIT = bit.lshift(1, 30)
local value = newSlice()
function ____exports.variableNamed(name)
    local variable = ffi.new("crawlbrake_variable")
    ffi.copy(variable.bytes, name, #name)
    variable.data = variable.bytes
    variable.length = #name
    variable.key = hash_key(name, #name)
    return variable
end
function ____exports.readVariable(r, variable, into)
    local found = http_get_variable(r, variable, variable.key)
    if found == nil or bit.band(found.length, NOT_FOUND_BIT) ~= 0 then
        into.length = 0
    else
        into.length = bit.band(found.length, LENGTH_BITS)
        into.data = found.data
        found.length = bit.band(
            found.length,
            bit.bnot(CACHED_BIT)
        )
    end
end
function ____exports.variableText(r, variable)
    ____exports.readVariable(r, variable, value)
    return textOf(value)
end
function ____exports.variableNumber(r, variable)
    ____exports.readVariable(r, variable, value)
    return (tonumber(atoof(value.data, value.length)))
end
return ____exports
 end,
["check.incoming"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__New = ____lualib.__TS__New
local ____exports = {}
local ____request = require("core.request")
local CROSS_SITE = ____request.CROSS_SITE
local FORWARDED = ____request.FORWARDED
local FROM_PAGE = ____request.FROM_PAGE
local HEADERS_KNOWN = ____request.HEADERS_KNOWN
local SECURE = ____request.SECURE
local SENT_ACCEPT = ____request.SENT_ACCEPT
local SENT_ACCEPT_ENCODING = ____request.SENT_ACCEPT_ENCODING
local SENT_ACCEPT_LANGUAGE = ____request.SENT_ACCEPT_LANGUAGE
local SENT_CLIENT_HINTS = ____request.SENT_CLIENT_HINTS
local SENT_FETCH_METADATA = ____request.SENT_FETCH_METADATA
local WANTS_PAGE = ____request.WANTS_PAGE
local ____cache = require("platform.cache")
local Cache = ____cache.Cache
local ____variables = require("platform.variables")
local readVariable = ____variables.readVariable
local variableNamed = ____variables.variableNamed
local variableText = ____variables.variableText
local ____slice = require("platform.slice")
local holds = ____slice.holds
local newSlice = ____slice.newSlice
local ____headers = require("check.headers")
local ACCEPT = ____headers.ACCEPT
local ACCEPT_ENCODING = ____headers.ACCEPT_ENCODING
local ACCEPT_LANGUAGE = ____headers.ACCEPT_LANGUAGE
local CLIENT_HINTS = ____headers.CLIENT_HINTS
local FETCH_DEST = ____headers.FETCH_DEST
local FETCH_SITE = ____headers.FETCH_SITE
local FORWARDED_FOR = ____headers.FORWARDED_FOR
local header = ____headers.header
local headerValue = ____headers.headerValue
local sent = ____headers.sent
____exports.address = newSlice()
____exports.binaryAddress = newSlice()
____exports.method = newSlice()
____exports.host = newSlice()
____exports.url = newSlice()
____exports.session = newSlice()
____exports.user = newSlice()
local https = newSlice()
local REMOTE_ADDR = variableNamed("remote_addr")
local BINARY_REMOTE_ADDR = variableNamed("binary_remote_addr")
local REQUEST_METHOD = variableNamed("request_method")
local HOST = variableNamed("host")
local REQUEST_URI = variableNamed("request_uri")
local HTTPS = variableNamed("https")
local CONNECTION = variableNamed("connection")
local HEADER_TRAIT_BITS = 6
local tlsTraits = __TS__New(
    Cache,
    2 ^ 20,
    function()
        local ciphers = string.gsub(
            (tostring(ngx.var.ssl_protocol) .. " ") .. tostring(ngx.var.ssl_ciphers),
            "0x%xa%xa:?",
            ""
        )
        return (bit.lshift(
            bit.rshift(
                ngx.crc32_short(ciphers),
                HEADER_TRAIT_BITS + 1
            ),
            HEADER_TRAIT_BITS
        ))
    end
)
function ____exports.readVariables(r)
    readVariable(r, REMOTE_ADDR, ____exports.address)
    readVariable(r, BINARY_REMOTE_ADDR, ____exports.binaryAddress)
    readVariable(r, REQUEST_METHOD, ____exports.method)
    readVariable(r, HOST, ____exports.host)
    readVariable(r, REQUEST_URI, ____exports.url)
    readVariable(r, HTTPS, https)
end
function ____exports.readTraits(r)
    return HEADERS_KNOWN + sent(ACCEPT) * SENT_ACCEPT + sent(ACCEPT_LANGUAGE) * SENT_ACCEPT_LANGUAGE + sent(ACCEPT_ENCODING) * SENT_ACCEPT_ENCODING + sent(FETCH_SITE) * SENT_FETCH_METADATA + sent(CLIENT_HINTS) * SENT_CLIENT_HINTS + (https.length == 0 and 0 or tlsTraits:get(variableText(r, CONNECTION)))
end
local function siteFlag()
    local length = header(FETCH_SITE).length
    if length == #"same-origin" or length == #"same-site" then
        return FROM_PAGE
    end
    return length == #"cross-site" and headerValue(FETCH_DEST) ~= "document" and CROSS_SITE or 0
end
function ____exports.readFlags()
    local wantsPage = holds(
        header(ACCEPT),
        "text/html"
    ) * WANTS_PAGE
    return sent(FORWARDED_FOR) * FORWARDED + siteFlag() + wantsPage + (https.length == 0 and 0 or SECURE)
end
return ____exports
 end,
["collect.record"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____headers = require("check.headers")
local CONTENT_TYPE = ____headers.CONTENT_TYPE
local header = ____headers.header
local REFERER = ____headers.REFERER
local USER_AGENT = ____headers.USER_AGENT
local ____incoming = require("check.incoming")
local address = ____incoming.address
local host = ____incoming.host
local method = ____incoming.method
local session = ____incoming.session
local url = ____incoming.url
local user = ____incoming.user
local ____batch = require("core.batch")
local HEAD_BYTES = ____batch.HEAD_BYTES
local LONGEST_STRING = ____batch.LONGEST_STRING
local STRING_FIELDS = ____batch.STRING_FIELDS
local ____native = require("platform.native")
local newBytes = ____native.newBytes
ffi.cdef("typedef struct __attribute__((packed)) {\n  double time; int32_t bytes, traits; uint16_t status, flags; uint8_t verdict;\n} crawlbrake_head;")
local HEAD = ffi.typeof("crawlbrake_head *")
local LENGTH = ffi.typeof("uint16_t *")
local SPARE_BYTES = 512
function ____exports.headOf(record)
    return (ffi.cast(HEAD, record.buffer))
end
local function putBytes(to, bytes, length)
    local kept = math.min(length, LONGEST_STRING)
    ffi.cast(LENGTH, to)[0] = kept
    ffi.copy(to + 2, bytes, kept)
    return to + (2 + kept)
end
local function put(to, slice)
    return putBytes(to, slice.data, slice.length)
end
local function grow(record, needed)
    local buffer = newBytes(needed + SPARE_BYTES)
    ffi.copy(buffer, record.buffer, record.length)
    record.buffer = buffer
    record.capacity = needed + SPARE_BYTES
end
function ____exports.writeStrings(record, pass)
    local referer = header(REFERER)
    local userAgent = header(USER_AGENT)
    local contentType = header(CONTENT_TYPE)
    local lineBytes = address.length + method.length + host.length + url.length
    local headerBytes = referer.length + userAgent.length + contentType.length + session.length + user.length
    local needed = HEAD_BYTES + 2 * #STRING_FIELDS + lineBytes + headerBytes + #pass
    if needed > record.capacity then
        grow(record, needed)
    end
    local ____end = put(record.buffer + HEAD_BYTES, address)
    ____end = put(____end, method)
    ____end = put(____end, host)
    ____end = put(____end, url)
    ____end = put(____end, referer)
    ____end = put(____end, userAgent)
    ____end = put(____end, contentType)
    ____end = put(____end, session)
    ____end = put(____end, user)
    ____end = putBytes(____end, pass, #pass)
    record.length = putBytes(____end, "", 0) - record.buffer
end
function ____exports.writeBody(record, bytes, length)
    if record.length + length > record.capacity then
        grow(record, record.length + length)
    end
    putBytes(record.buffer + (record.length - 2), bytes, length)
    record.length = record.length + length
end
function ____exports.addressIn(record)
    local at = record.buffer + HEAD_BYTES
    return (ffi.string(
        at + 2,
        ffi.cast(LENGTH, at)[0]
    ))
end
return ____exports
 end,
["core.percent"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local __TS__ArrayPush = ____lualib.__TS__ArrayPush
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local ____exports = {}
function ____exports.hexDigit(code)
    if code >= 48 and code <= 57 then
        return code - 48
    end
    if code >= 97 and code <= 102 then
        return code - 87
    end
    if code >= 65 and code <= 70 then
        return code - 55
    end
    return -1
end
local function hexAt(text, start, digits)
    if start + digits > #text then
        return -1
    end
    local value = 0
    do
        local index = start
        while index < start + digits do
            local digit = ____exports.hexDigit(__TS__StringCharCodeAt(text, index))
            if digit < 0 then
                return -1
            end
            value = value * 16 + digit
            index = index + 1
        end
    end
    return value
end
local function pushUtf8(bytes, point)
    if point >= 2048 then
        __TS__ArrayPush(
            bytes,
            bit.bor(
                224,
                bit.rshift(point, 12)
            ),
            bit.bor(
                128,
                bit.band(
                    bit.rshift(point, 6),
                    63
                )
            )
        )
    elseif point >= 128 then
        bytes[#bytes + 1] = bit.bor(
            192,
            bit.rshift(point, 6)
        )
    end
    bytes[#bytes + 1] = point < 128 and point or bit.bor(
        128,
        bit.band(point, 63)
    )
end
local PERCENT = 37
local LETTER_U = 117
local BYTES_AT_ONCE = 1000
function ____exports.decodePercent(text, unicode)
    local at = (string.find(text, "%", nil, true) or 0) - 1
    if at < 0 then
        return text
    end
    local decoded = __TS__StringSubstring(text, 0, at)
    while at < #text do
        local bytes = {}
        local ____end = math.min(at + BYTES_AT_ONCE, #text)
        while at < ____end do
            local code = __TS__StringCharCodeAt(text, at)
            local wide = code == PERCENT and unicode and __TS__StringCharCodeAt(text, at + 1) == LETTER_U
            local value = code ~= PERCENT and -1 or (wide and hexAt(text, at + 2, 4) or hexAt(text, at + 1, 2))
            if wide and value >= 0 then
                pushUtf8(bytes, value)
            else
                bytes[#bytes + 1] = value < 0 and code or value
            end
            at = at + (value < 0 and 1 or (wide and 6 or 3))
        end
        decoded = decoded .. string.char(unpack(bytes))
    end
    return decoded
end
return ____exports
 end,
["core.address"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__SparseArrayNew = ____lualib.__TS__SparseArrayNew
local __TS__SparseArrayPush = ____lualib.__TS__SparseArrayPush
local __TS__SparseArraySpread = ____lualib.__TS__SparseArraySpread
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__NumberToString = ____lualib.__TS__NumberToString
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__ArraySlice = ____lualib.__TS__ArraySlice
local ____exports = {}
local ____percent = require("core.percent")
local hexDigit = ____percent.hexDigit
local DOT = 46
local function parseV4(text)
    local value = 0
    local octet = -1
    local dots = 0
    do
        local index = 0
        while index < #text do
            local code = __TS__StringCharCodeAt(text, index)
            if code >= 48 and code <= 57 and octet ~= 0 then
                octet = math.max(octet, 0) * 10 + code - 48
                if octet > 255 then
                    return nil
                end
            elseif code == DOT and octet >= 0 then
                value = value * 256 + octet
                octet = -1
                dots = dots + 1
            else
                return nil
            end
            index = index + 1
        end
    end
    return dots == 3 and octet >= 0 and value * 256 + octet or nil
end
local function parseGroups(text, mayEndInV4)
    local groups = {}
    if text == "" then
        return groups
    end
    local words = __TS__StringSplit(text, ":")
    do
        local position = 0
        while position < #words do
            local word = words[position + 1]
            local ____temp_0
            if mayEndInV4 and position == #words - 1 then
                ____temp_0 = parseV4(word)
            else
                ____temp_0 = nil
            end
            local v4 = ____temp_0
            if v4 ~= nil then
                local ____array_1 = __TS__SparseArrayNew(unpack(groups))
                __TS__SparseArrayPush(
                    ____array_1,
                    math.floor(v4 / 65536),
                    v4 % 65536
                )
                return {__TS__SparseArraySpread(____array_1)}
            end
            if word == "" or #word > 4 then
                return nil
            end
            local group = 0
            do
                local index = 0
                while index < #word do
                    local digit = hexDigit(__TS__StringCharCodeAt(word, index))
                    if digit < 0 then
                        return nil
                    end
                    group = group * 16 + digit
                    index = index + 1
                end
            end
            groups[#groups + 1] = group
            position = position + 1
        end
    end
    return groups
end
local function parseV6(text)
    local gap = (string.find(text, "::", nil, true) or 0) - 1
    local groups = parseGroups(
        gap < 0 and text or __TS__StringSubstring(text, 0, gap),
        gap < 0
    )
    local tail = parseGroups(
        gap < 0 and "" or __TS__StringSubstring(text, gap + 2),
        true
    )
    if groups == nil or tail == nil then
        return nil
    end
    local missing = 8 - #groups - #tail
    local ____temp_2
    if gap < 0 then
        ____temp_2 = missing ~= 0
    else
        ____temp_2 = missing < 1
    end
    if ____temp_2 then
        return nil
    end
    do
        local count = 0
        while count < missing do
            groups[#groups + 1] = 0
            count = count + 1
        end
    end
    for ____, group in ipairs(tail) do
        groups[#groups + 1] = group
    end
    local isMapped = groups[1] + groups[2] + groups[3] + groups[4] + groups[5] == 0 and groups[6] == 65535
    return isMapped and groups[7] * 65536 + groups[8] or groups
end
function ____exports.parseAddress(text)
    local ____parseV4_result_4 = parseV4(text)
    if ____parseV4_result_4 == nil then
        local ____temp_3
        if #text <= 45 then
            ____temp_3 = parseV6(text)
        else
            ____temp_3 = nil
        end
        ____parseV4_result_4 = ____temp_3
    end
    return ____parseV4_result_4
end
function ____exports.maskAddress(address, bits)
    if type(address) == "number" then
        return address - address % 2 ^ (32 - bits)
    end
    local masked = {}
    do
        local index = 0
        while index < 8 do
            masked[#masked + 1] = address[index + 1] - address[index + 1] % 2 ^ math.min(
                16,
                math.max(0, 16 * (index + 1) - bits)
            )
            index = index + 1
        end
    end
    return masked
end
local function formatV6(groups)
    local gapEnd = 0
    local gapLength = 1
    local run = 0
    do
        local index = 0
        while index < 8 do
            run = groups[index + 1] == 0 and run + 1 or 0
            if run > gapLength then
                gapLength = run
                gapEnd = index + 1
            end
            index = index + 1
        end
    end
    local words = __TS__ArrayMap(
        groups,
        function(____, group) return __TS__NumberToString(group, 16) end
    )
    if gapEnd == 0 then
        return table.concat(words, ":")
    end
    return (table.concat(
        __TS__ArraySlice(words, 0, gapEnd - gapLength),
        ":"
    ) .. "::") .. table.concat(
        __TS__ArraySlice(words, gapEnd),
        ":"
    )
end
function ____exports.formatAddress(address)
    if type(address) ~= "number" then
        return formatV6(address)
    end
    return (((((tostring(math.floor(address / 16777216)) .. ".") .. tostring(math.floor(address / 65536) % 256)) .. ".") .. tostring(math.floor(address / 256) % 256)) .. ".") .. tostring(address % 256)
end
return ____exports
 end,
["core.program"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__ArraySlice = ____lualib.__TS__ArraySlice
local __TS__ArrayPush = ____lualib.__TS__ArrayPush
local ____exports = {}
____exports.CONSUME = 0
____exports.SPLIT = 1
____exports.ASSERT = 2
____exports.MATCH = 3
____exports.AT_START = 1
____exports.AT_END = 2
____exports.AT_WORD_EDGE = 4
____exports.OFF_WORD_EDGE = 8
____exports.NOTHING = 0
local WORD = 1
local OTHER = 2
____exports.END_OF_TEXT = -1
function ____exports.sideOf(point)
    if point == ____exports.END_OF_TEXT then
        return ____exports.NOTHING
    end
    local isLetter = point >= 97 and point <= 122 or point >= 65 and point <= 90
    return (isLetter or point >= 48 and point <= 57 or point == 95) and WORD or OTHER
end
local function inSet(set, point)
    do
        local index = 0
        while index < #set and set[index + 1] <= point do
            if point <= set[index + 1 + 1] then
                return true
            end
            index = index + 2
        end
    end
    return false
end
function ____exports.classOf(classes, point)
    local low = 0
    local high = #classes - 1
    while low < high do
        local middle = bit.rshift(low + high + 1, 1)
        if classes[middle + 1] <= point then
            low = middle
        else
            high = middle - 1
        end
    end
    return low
end
function ____exports.createAdvance(____bindingPattern0)
    local sets
    local args
    local outs
    local ops
    ops = ____bindingPattern0.ops
    outs = ____bindingPattern0.outs
    args = ____bindingPattern0.args
    sets = ____bindingPattern0.sets
    local lastVisit = __TS__ArrayMap(
        ops,
        function() return 0 end
    )
    local visit = 0
    return function(threads, behind, point)
        local ahead = ____exports.sideOf(point)
        local edge = behind == WORD == (ahead == WORD) and ____exports.OFF_WORD_EDGE or ____exports.AT_WORD_EDGE
        local position = edge + (behind == ____exports.NOTHING and ____exports.AT_START or 0) + (ahead == ____exports.NOTHING and ____exports.AT_END or 0)
        local pending = __TS__ArraySlice(threads)
        local left = {}
        visit = visit + 1
        do
            local at = table.remove(pending)
            while at ~= nil do
                do
                    if lastVisit[at + 1] == visit then
                        goto __continue16
                    end
                    lastVisit[at + 1] = visit
                    local op = ops[at + 1]
                    local arg = args[at + 1]
                    if op == ____exports.MATCH then
                        left[#left + 1] = at
                    elseif op == ____exports.SPLIT then
                        __TS__ArrayPush(pending, outs[at + 1], arg)
                    elseif op == ____exports.CONSUME and inSet(sets[arg + 1], point) then
                        left[#left + 1] = outs[at + 1]
                    elseif op == ____exports.ASSERT and bit.band(arg, position) == arg then
                        pending[#pending + 1] = outs[at + 1]
                    end
                end
                ::__continue16::
                at = table.remove(pending)
            end
        end
        return left
    end
end
return ____exports
 end,
["core.automaton"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArraySort = ____lualib.__TS__ArraySort
local Map = ____lualib.Map
local __TS__New = ____lualib.__TS__New
local __TS__ArrayFilter = ____lualib.__TS__ArrayFilter
local __TS__ArrayConcat = ____lualib.__TS__ArrayConcat
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local ____exports = {}
local sortedOnce, ROOM, STATE_SIZE
local ____program = require("core.program")
local classOf = ____program.classOf
local createAdvance = ____program.createAdvance
local END_OF_TEXT = ____program.END_OF_TEXT
local MATCH = ____program.MATCH
local NOTHING = ____program.NOTHING
local sideOf = ____program.sideOf
function sortedOnce(numbers)
    local once = {}
    for ____, number in ipairs(__TS__ArraySort(
        numbers,
        function(____, left, right) return left - right end
    )) do
        if #once == 0 or once[#once] ~= number then
            once[#once + 1] = number
        end
    end
    return once
end
function ____exports.createAutomaton(program, keepsMatches)
    local share, newState, ops, args, begunByThreads, room
    function share(threads)
        local key = table.concat(threads, ",")
        local begun = begunByThreads:get(key) or ({id = begunByThreads.size, threads = threads, after = {}})
        begunByThreads:set(key, begun)
        return begun
    end
    function newState(threads, begun, behind)
        local least = ____exports.NO_MATCH
        for ____, at in ipairs(threads) do
            if ops[at + 1] == MATCH then
                least = math.min(least, args[at + 1])
            end
        end
        for ____, at in ipairs(begun.threads) do
            if ops[at + 1] == MATCH then
                least = math.min(least, args[at + 1])
            end
        end
        room = room - (STATE_SIZE + #threads / 4)
        return {
            threads = threads,
            begun = begun,
            behind = behind,
            next = {},
            lowest = least,
            matches = nil
        }
    end
    local ____program_0 = program
    ops = ____program_0.ops
    args = ____program_0.args
    local classes = ____program_0.classes
    local advance = createAdvance(program)
    local asciiClasses = {}
    do
        local point = 0
        while point < 128 do
            asciiClasses[#asciiClasses + 1] = classOf(classes, point)
            point = point + 1
        end
    end
    local begunByStep = {}
    begunByThreads = __TS__New(Map)
    local states = __TS__New(Map)
    room = ROOM
    local first = newState(
        {},
        share({}),
        NOTHING
    )
    local lowest = ____exports.NO_MATCH
    local function goOn(threads, behind, point)
        return advance(
            keepsMatches and threads or __TS__ArrayFilter(
                threads,
                function(____, at) return ops[at + 1] ~= MATCH end
            ),
            behind,
            point
        )
    end
    local function stepKey(state, point)
        return (point + 1) * 3 + state.behind
    end
    local function begunAfter(state, point)
        local ____begunByStep_1, ____stepKey_result_2 = begunByStep, stepKey(state, point)
        if ____begunByStep_1[____stepKey_result_2] == nil then
            ____begunByStep_1[____stepKey_result_2] = share(sortedOnce(advance(program.starts, state.behind, point)))
        end
        return begunByStep[stepKey(state, point)]
    end
    local function threadsAfter(state, point)
        local ____state_begun_after_4, ____stepKey_result_5 = state.begun.after, stepKey(state, point)
        if ____state_begun_after_4[____stepKey_result_5] == nil then
            ____state_begun_after_4[____stepKey_result_5] = goOn(state.begun.threads, state.behind, point)
        end
        local young = state.begun.after[stepKey(state, point)]
        return sortedOnce(__TS__ArrayConcat(
            goOn(state.threads, state.behind, point),
            young
        ))
    end
    local function follow(state, group)
        if room <= 0 then
            room = ROOM
            states = __TS__New(Map)
            first = newState(
                {},
                share({}),
                NOTHING
            )
        end
        local point = classes[group + 1]
        local threads = threadsAfter(state, point)
        local begun = begunAfter(state, point)
        local key = (((tostring(sideOf(point)) .. ":") .. tostring(begun.id)) .. ":") .. table.concat(threads, ",")
        local next = states:get(key) or newState(
            threads,
            begun,
            sideOf(point)
        )
        states:set(key, next)
        state.next[group + 1] = next
        room = room - 1
        return next
    end
    local function finish(state)
        local threads = __TS__ArrayConcat(
            threadsAfter(state, END_OF_TEXT),
            begunAfter(state, END_OF_TEXT).threads
        )
        state.matches = sortedOnce(__TS__ArrayMap(
            threads,
            function(____, at) return args[at + 1] end
        ))
        return state.matches
    end
    local function match(text)
        local length = #text
        local state = first
        local least = ____exports.NO_MATCH
        local index = 0
        while index < length do
            local point = __TS__StringCharCodeAt(text, index)
            index = index + 1
            if point >= 192 then
                local following = point >= 240 and 3 or (point >= 224 and 2 or 1)
                point = bit.band(
                    point,
                    bit.rshift(63, following)
                )
                while following > 0 and index < length and bit.band(
                    __TS__StringCharCodeAt(text, index),
                    192
                ) == 128 do
                    point = point * 64 + bit.band(
                        __TS__StringCharCodeAt(text, index),
                        63
                    )
                    following = following - 1
                    index = index + 1
                end
                if following > 0 or point < 128 then
                    point = 65533
                end
            end
            local group = point < 128 and asciiClasses[point + 1] or classOf(classes, point)
            state = state.next[group + 1] or follow(state, group)
            least = math.min(least, state.lowest)
        end
        lowest = least
        return state.matches or finish(state)
    end
    return {
        match = match,
        matchLowest = function(text)
            local atEnd = match(text)
            return #atEnd == 0 and lowest or math.min(lowest, atEnd[1])
        end,
        start = function() return first end,
        step = function(state, code) return state.next[asciiClasses[code + 1] + 1] or follow(state, asciiClasses[code + 1]) end,
        matchesAt = function(state) return state.matches or finish(state) end
    }
end
____exports.NO_MATCH = 2 ^ 30
ROOM = 400000
STATE_SIZE = 10
function ____exports.createMatcher(program)
    return ____exports.createAutomaton(program, true).match
end
return ____exports
 end,
["core.ranges"] = function(...) 
local ____exports = {}
function ____exports.compareAddresses(left, right)
    if type(left) == "number" then
        return left - right
    end
    do
        local index = 0
        while index < 8 do
            local difference = left[index + 1] - right[index + 1]
            if difference ~= 0 then
                return difference
            end
            index = index + 1
        end
    end
    return 0
end
function ____exports.inRanges(ranges, address)
    local bounds = type(address) == "number" and ranges.v4 or ranges.v6
    local low = 0
    local high = bit.rshift(#bounds, 1)
    while low < high do
        local middle = bit.rshift(low + high, 1)
        if ____exports.compareAddresses(address, bounds[2 * middle + 1]) < 0 then
            high = middle
        elseif ____exports.compareAddresses(address, bounds[2 * middle + 1 + 1]) > 0 then
            low = middle + 1
        else
            return true
        end
    end
    return false
end
return ____exports
 end,
["core.edge-policy"] = function(...) 
local ____exports = {}
return ____exports
 end,
["core.path"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringSplit = ____lualib.__TS__StringSplit
local ____exports = {}
local ____percent = require("core.percent")
local decodePercent = ____percent.decodePercent
local SLASH = 47
local function before(text, mark)
    local at = (string.find(text, mark, nil, true) or 0) - 1
    return at < 0 and text or __TS__StringSubstring(text, 0, at)
end
local function withoutOrigin(target)
    local scheme = (string.find(target, "://", nil, true) or 0) - 1
    if scheme < 0 then
        return "/" .. target
    end
    local path = (string.find(
        target,
        "/",
        math.max(scheme + 3 + 1, 1),
        true
    ) or 0) - 1
    return path < 0 and "/" or __TS__StringSubstring(target, path)
end
local function resolveSegments(path)
    local kept = {}
    local isFolder = false
    for ____, written in ipairs(__TS__StringSplit(path, "/")) do
        local segment = before(written, ";")
        isFolder = segment == "" or segment == "." or segment == ".."
        if segment == ".." then
            table.remove(kept)
        elseif not isFolder then
            kept[#kept + 1] = segment
        end
    end
    return ("/" .. table.concat(kept, "/")) .. (isFolder and #kept > 0 and "/" or "")
end
function ____exports.normalisePath(url)
    local target = before(
        before(url, "?"),
        "#"
    )
    local path = decodePercent(
        (string.byte(target, 1) or 0 / 0) == SLASH and target or withoutOrigin(target),
        false
    )
    local isPlain = (string.find(path, "//", nil, true) or 0) - 1 < 0 and (string.find(path, "/.", nil, true) or 0) - 1 < 0 and (string.find(path, ";", nil, true) or 0) - 1 < 0
    return isPlain and path or resolveSegments(path)
end
return ____exports
 end,
["core.classify"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArrayIncludes = ____lualib.__TS__ArrayIncludes
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringEndsWith = ____lualib.__TS__StringEndsWith
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local ____exports = {}
local ____address = require("core.address")
local parseAddress = ____address.parseAddress
local ____automaton = require("core.automaton")
local createAutomaton = ____automaton.createAutomaton
local createMatcher = ____automaton.createMatcher
local NO_MATCH = ____automaton.NO_MATCH
local ____path = require("core.path")
local normalisePath = ____path.normalisePath
local ____ranges = require("core.ranges")
local inRanges = ____ranges.inRanges
local ____request = require("core.request")
local FORWARDED = ____request.FORWARDED
____exports.UNROUTED = -1
local LONGEST_USER_AGENT = 512
____exports.PAGE = {ignored = false, route = ____exports.UNROUTED, routeName = "", asset = false}
local ASSET = {ignored = false, route = ____exports.UNROUTED, routeName = "", asset = true}
local IGNORED = {ignored = true, route = ____exports.UNROUTED, routeName = "", asset = false}
local function methodMatches(methods, method)
    return #methods == 0 or __TS__ArrayIncludes(methods, method) or method == "HEAD" and __TS__ArrayIncludes(methods, "GET")
end
local function hostMatches(hosts, host)
    for ____, wanted in ipairs(hosts) do
        local ____wanted_startsWith_result_0
        if __TS__StringStartsWith(wanted, "*.") then
            ____wanted_startsWith_result_0 = __TS__StringEndsWith(
                host,
                __TS__StringSubstring(wanted, 1)
            )
        else
            ____wanted_startsWith_result_0 = host == wanted
        end
        if ____wanted_startsWith_result_0 then
            return true
        end
    end
    return #hosts == 0
end
local function routeMatches(route, request)
    return methodMatches(route.methods, request.method) and hostMatches(route.hosts, request.host)
end
function ____exports.whereMatches(where, route, asset, method)
    local ____asset_1
    if asset then
        ____asset_1 = where.assets
    else
        ____asset_1 = where.pages
    end
    return ____asset_1 and where.routes[route + 1 + 1] and methodMatches(where.methods, method)
end
function ____exports.createRouter(policy)
    local places = __TS__ArrayMap(
        policy.routes,
        function(____, ____bindingPattern0, route)
            local name
            name = ____bindingPattern0.name
            return {ignored = false, route = route, routeName = name, asset = false}
        end
    )
    return function(patterns, request)
        for ____, pattern in ipairs(patterns) do
            local route = pattern - policy.ignores
            if route < 0 then
                return IGNORED
            end
            if route >= #places then
                return ASSET
            end
            if routeMatches(policy.routes[route + 1], request) then
                return places[route + 1]
            end
        end
        return ____exports.PAGE
    end
end
function ____exports.originOf(policy, address)
    return {
        address = address,
        allowed = address ~= nil and inRanges(policy.allow, address),
        cdn = address ~= nil and inRanges(policy.cdns, address),
        private = address ~= nil and inRanges(policy.privates, address)
    }
end
function ____exports.classifiedAs(request, path, place, origin)
    return {
        path = path,
        ignored = place.ignored,
        route = place.route,
        routeName = place.routeName,
        asset = place.asset,
        address = origin.address,
        allowed = origin.allowed,
        proxy = origin.cdn or origin.private and bit.band(request.flags, FORWARDED) ~= 0
    }
end
function ____exports.createClassifier(policy)
    local matchPath = createMatcher(policy.paths)
    local placeOf = ____exports.createRouter(policy)
    return function(request)
        local path = normalisePath(request.url)
        return ____exports.classifiedAs(
            request,
            path,
            placeOf(
                matchPath(path),
                request
            ),
            ____exports.originOf(
                policy,
                parseAddress(request.address)
            )
        )
    end
end
function ____exports.createBotFinder(policy)
    local bots = policy.bots
    if bots == nil then
        return function() return nil end
    end
    local ____createAutomaton_result_2 = createAutomaton(bots.userAgents, false)
    local matchLowest = ____createAutomaton_result_2.matchLowest
    return function(userAgent)
        local found = matchLowest(__TS__StringSubstring(userAgent, 0, LONGEST_USER_AGENT))
        local ____temp_3
        if found == NO_MATCH then
            ____temp_3 = nil
        else
            ____temp_3 = bots.list[found + 1]
        end
        return ____temp_3
    end
end
function ____exports.isKnownGoodBot(bot, address)
    return (bot and bot.rule) == "allow" and bot.ranges ~= nil and address ~= nil and inRanges(bot.ranges, address)
end
return ____exports
 end,
["collect.visits"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local ____exports = {}
local ____classify = require("core.classify")
local PAGE = ____classify.PAGE
local ____batch = require("core.batch")
local HEAD_BYTES = ____batch.HEAD_BYTES
local ____health = require("platform.health")
local counters = ____health.counters
local ____native = require("platform.native")
local addressOf = ____native.addressOf
local newBytes = ____native.newBytes
local ____nginx = require("platform.nginx")
local native = ____nginx.native
local ____record = require("collect.record")
local headOf = ____record.headOf
local LONGEST_WAIT = 60000
function ____exports.newVisit()
    return {
        buffer = newBytes(HEAD_BYTES),
        capacity = HEAD_BYTES,
        length = 0,
        verdict = "pass",
        place = PAGE,
        awaitsBody = false,
        pending = false,
        began = 0
    }
end
____exports.Visits = __TS__Class()
local Visits = ____exports.Visits
Visits.name = "Visits"
function Visits.prototype.____constructor(self, abandon)
    self.abandon = abandon
    self.byPointer = {}
end
function Visits.prototype.open(self, r)
    local pointer = addressOf(r)
    local visit = self.byPointer[pointer]
    if visit == nil then
        visit = ____exports.newVisit()
        self.byPointer[pointer] = visit
    elseif visit.pending then
        counters.uncollected = counters.uncollected + 1
        self.abandon(visit)
    end
    visit.began = native.req_start_time(r)
    return visit
end
function Visits.prototype.find(self, r)
    local visit = self.byPointer[addressOf(r)]
    return (visit and visit.began) == native.req_start_time(r) and visit or nil
end
function Visits.prototype.sweep(self, now)
    for pointer, visit in pairs(self.byPointer) do
        if visit.began == 0 then
            self.byPointer[pointer] = nil
        elseif visit.pending and now - headOf(visit).time > LONGEST_WAIT then
            self.abandon(visit)
        end
    end
end
return ____exports
 end,
["check.body"] = function(...) 
local ____exports = {}
local ____record = require("collect.record")
local headOf = ____record.headOf
local writeBody = ____record.writeBody
local ____batch = require("core.batch")
local LONGEST_STRING = ____batch.LONGEST_STRING
local ____request = require("core.request")
local BODY_UNREADABLE = ____request.BODY_UNREADABLE
local ____slice = require("platform.slice")
local newSlice = ____slice.newSlice
local ____variables = require("platform.variables")
local readVariable = ____variables.readVariable
local variableNamed = ____variables.variableNamed
local ____headers = require("check.headers")
local CONTENT_LENGTH = ____headers.CONTENT_LENGTH
local headerValue = ____headers.headerValue
local sent = ____headers.sent
local TRANSFER_ENCODING = ____headers.TRANSFER_ENCODING
local REQUEST_BODY = variableNamed("request_body")
local inMemory = newSlice()
local function keep(visit, bytes, length)
    visit.awaitsBody = false
    if length == 0 or length > LONGEST_STRING then
        local ____headOf_result_0, ____flags_1 = headOf(visit), "flags"
        ____headOf_result_0[____flags_1] = bit.bor(____headOf_result_0[____flags_1], BODY_UNREADABLE)
    else
        writeBody(visit, bytes, length)
    end
end
local function spooledBody(path)
    local file = io.open(path, "rb")
    if file == nil then
        return ""
    end
    local body = file:read(LONGEST_STRING + 1)
    file:close()
    return body or ""
end
function ____exports.readBodyEarly(r, visit, readsChunked)
    local length = tonumber(headerValue(CONTENT_LENGTH))
    local ____temp_2
    if length == nil then
        ____temp_2 = readsChunked and sent(TRANSFER_ENCODING) == 1
    else
        ____temp_2 = length > 0 and length <= LONGEST_STRING
    end
    local isRead = ____temp_2
    if not isRead then
        return
    end
    ngx.req.read_body()
    readVariable(r, REQUEST_BODY, inMemory)
    local ____temp_3
    if inMemory.length == 0 then
        ____temp_3 = ngx.req.get_body_file()
    else
        ____temp_3 = nil
    end
    local path = ____temp_3
    if path == nil then
        return keep(visit, inMemory.data, inMemory.length)
    end
    local body = spooledBody(path)
    keep(visit, body, #body)
end
function ____exports.readBodyLate(r, visit)
    local length = tonumber(ngx.var.content_length) or 0
    readVariable(r, REQUEST_BODY, inMemory)
    local wasSent = length > 0 or (ngx.var.http_transfer_encoding or ngx.var.request_body_file) ~= nil
    if wasSent or inMemory.length > 0 then
        keep(visit, inMemory.data, inMemory.length < length and 0 or inMemory.length)
    end
end
return ____exports
 end,
["check.cookies"] = function(...) 
local ____exports = {}
local ____slice = require("platform.slice")
local endAt = ____slice.endAt
local indexIn = ____slice.indexIn
local TAB = 9
local SPACE = 32
local SEMICOLON = 59
local function beginsCookie(header, at)
    if at >= 2 and header[at - 1] == SPACE and header[at - 2] == SEMICOLON then
        return true
    end
    local before = at - 1
    while before >= 0 and (header[before] == SPACE or header[before] == TAB) do
        before = before - 1
    end
    return before < 0 or header[before] == SEMICOLON
end
function ____exports.findCookie(header, prefix, value)
    value.length = 0
    if prefix == nil then
        return
    end
    local at = indexIn(header, prefix, 0)
    while at > 0 and not beginsCookie(header.data, at) do
        at = indexIn(header, prefix, at + 1)
    end
    if at < 0 then
        return
    end
    local start = at + #prefix
    value.data = header.data + start
    value.length = endAt(header, SEMICOLON, start) - start
end
return ____exports
 end,
["core.language"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringTrim = ____lualib.__TS__StringTrim
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__Number = ____lualib.__TS__Number
local ____exports = {}
local LONGEST_HEADER = 200
function ____exports.preferredLanguage(header)
    local preferred = "en"
    if (string.find(header, "zh", nil, true) or 0) - 1 < 0 and (string.find(header, "ZH", nil, true) or 0) - 1 < 0 then
        return preferred
    end
    local highest = 0
    for ____, range in ipairs(__TS__StringSplit(
        string.lower(__TS__StringSubstring(header, 0, LONGEST_HEADER)),
        ","
    )) do
        local language = __TS__StringSplit(
            __TS__StringSplit(
                __TS__StringTrim(range),
                ";"
            )[1],
            "-"
        )[1]
        local weightAt = (string.find(range, "q=", nil, true) or 0) - 1
        local weight = weightAt < 0 and 1 or __TS__Number(__TS__StringSubstring(range, weightAt + 2))
        if (language == "en" or language == "zh") and weight > highest then
            preferred = language
            highest = weight
        end
    end
    return preferred
end
return ____exports
 end,
["check.template"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__ArrayFind = ____lualib.__TS__ArrayFind
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__ArrayEntries = ____lualib.__TS__ArrayEntries
local __TS__Iterator = ____lualib.__TS__Iterator
local ____exports = {}
local MARKS = {"reference", "puzzle", "nonce"}
function ____exports.parseTemplate(text)
    local template = {parts = {}, slots = {}, fixedBytes = 0}
    for ____, ____value in __TS__Iterator(__TS__ArrayEntries(__TS__StringSplit(text, "{{"))) do
        local index = ____value[1]
        local piece = ____value[2]
        local ____temp_0
        if index == 0 then
            ____temp_0 = nil
        else
            ____temp_0 = __TS__ArrayFind(
                MARKS,
                function(____, each) return __TS__StringStartsWith(piece, each .. "}}") end
            )
        end
        local mark = ____temp_0
        if mark ~= nil then
            local ____template_slots_3 = template.slots
            local ____template_parts_1 = template.parts
            local ____temp_2 = #____template_parts_1 + 1
            ____template_parts_1[____temp_2] = ""
            ____template_slots_3[#____template_slots_3 + 1] = {at = ____temp_2 - 1, mark = mark}
        end
        local fixed = mark ~= nil and __TS__StringSubstring(piece, #mark + 2) or (index == 0 and piece or "{{" .. piece)
        local ____template_parts_4 = template.parts
        ____template_parts_4[#____template_parts_4 + 1] = fixed
        template.fixedBytes = template.fixedBytes + #fixed
    end
    return template
end
function ____exports.fill(template, values)
    local length = template.fixedBytes
    for ____, ____value in ipairs(template.slots) do
        local at = ____value.at
        local mark = ____value.mark
        template.parts[at + 1] = values[mark]
        length = length + #values[mark]
    end
    return length
end
return ____exports
 end,
["check.pages"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringIncludes = ____lualib.__TS__StringIncludes
local __TS__StringReplace = ____lualib.__TS__StringReplace
local ____exports = {}
local ____template = require("check.template")
local parseTemplate = ____template.parseTemplate
____exports.SCRIPT_QUERY = "?crawlbrake=challenge.js"
local CHALLENGE_MARK = "{{challenge}}"
local SCRIPT = ("<script defer src=\"" .. ____exports.SCRIPT_QUERY) .. "\" nonce=\"{{nonce}}\" data-challenge=\"{{puzzle}}\"></script>"
local WORDS = {en = {
    tag = "en",
    block = {"Access blocked", "Your requests look automated, so this site has blocked them for a while."},
    throttle = {"Too many requests", "Please wait a moment, then reload this page."},
    challenge = {"Checking your browser", "This site checks browsers to keep automated traffic out."},
    working = "This takes a moment, and the page then opens by itself.",
    noScript = "The check needs JavaScript. Allow it for this site, then reload this page.",
    failed = "The check could not finish. Allow cookies for this site, then reload this page.",
    reference = "If this is a mistake, give the site’s owner this reference:"
}, zh = {
    tag = "zh-Hans",
    block = {"访问已被拦截", "您的请求疑似来自自动程序，本站已暂时拦截。"},
    throttle = {"请求过于频繁", "请稍候片刻，然后刷新本页。"},
    challenge = {"正在验证您的浏览器", "本站通过验证浏览器来阻止自动程序访问。"},
    working = "只需片刻，完成后页面会自动打开。",
    noScript = "验证需要 JavaScript。请为本站启用后刷新本页。",
    failed = "验证未能完成。请允许本站使用 Cookie，然后刷新本页。",
    reference = "如有误判，请将此编号提供给网站管理员："
}}
local STYLE = ":root{color-scheme:light dark}body{font:1.1rem/1.6 system-ui,sans-serif;max-width:34rem;margin:18vh auto;" .. "padding:0 1.5rem}h1{font-size:1.6rem}small{display:block;margin-top:3rem}code{user-select:all}"
local function builtInPage(refusal, language)
    local words = WORDS[language]
    local title, explanation = unpack(words[refusal], 1, 2)
    local progress = (("<div role=\"status\"><p data-crawlbrake=\"working\" hidden>" .. words.working) .. "</p>") .. ((("<p data-crawlbrake=\"failed\" hidden>" .. words.failed) .. "</p></div><noscript><p>") .. words.noScript) .. "</p></noscript>"
    return (((((("<!doctype html><html lang=\"" .. words.tag) .. "\"><meta charset=\"utf-8\"><title>") .. title) .. "</title>") .. "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><meta name=\"robots\" content=\"noindex\">") .. ((((("<link rel=\"icon\" href=\"data:,\"><style>" .. STYLE) .. "</style><main><h1>") .. title) .. "</h1><p>") .. explanation) .. "</p>") .. (((refusal == "challenge" and progress or "") .. "<small>") .. words.reference) .. " <code>{{reference}}</code></small></main>"
end
local function withScript(page)
    return __TS__StringIncludes(page, CHALLENGE_MARK) and __TS__StringReplace(page, CHALLENGE_MARK, SCRIPT) or page .. SCRIPT
end
local function json(refusal, message)
    return parseTemplate(((("{\"action\":\"" .. refusal) .. "\",\"reference\":\"{{reference}}\",\"message\":\"") .. message) .. "\"}\n")
end
function ____exports.createPages(own)
    local function pagesIn(language)
        return {
            block = parseTemplate(own.block == "" and builtInPage("block", language) or own.block),
            challenge = parseTemplate(withScript(own.challenge == "" and builtInPage("challenge", language) or own.challenge)),
            throttle = parseTemplate(builtInPage("throttle", language))
        }
    end
    return {
        en = pagesIn("en"),
        zh = pagesIn("zh"),
        json = {
            block = json("block", "Requests like yours are blocked for a while."),
            challenge = json("challenge", "Open a page of this site in a browser, then try again."),
            throttle = json("throttle", "Too many requests. Try again later.")
        }
    }
end
return ____exports
 end,
["core.signed"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local ____exports = {}
local ____batch = require("core.batch")
local KEY_ID_DIGITS = ____batch.KEY_ID_DIGITS
____exports.SIGNATURE_DIGITS = 32
function ____exports.signMessage(mark, text, signer)
    return ((mark .. signer.id) .. signer.sign(mark .. text)) .. text
end
local function isSameSignature(left, right)
    local difference = 0
    do
        local index = 0
        while index < ____exports.SIGNATURE_DIGITS do
            difference = bit.bor(
                difference,
                bit.bxor(
                    __TS__StringCharCodeAt(left, index),
                    __TS__StringCharCodeAt(right, index)
                )
            )
            index = index + 1
        end
    end
    return difference == 0
end
function ____exports.verifyMessage(mark, message, signers)
    local signatureAt = #mark + KEY_ID_DIGITS
    local textAt = signatureAt + ____exports.SIGNATURE_DIGITS
    if #message < textAt or not __TS__StringStartsWith(message, mark) then
        return nil
    end
    local id = __TS__StringSubstring(message, #mark, signatureAt)
    local text = __TS__StringSubstring(message, textAt)
    for ____, signer in ipairs(signers) do
        do
            if signer.id ~= id then
                goto __continue8
            end
            if isSameSignature(
                signer.sign(mark .. text),
                __TS__StringSubstring(message, signatureAt, textAt)
            ) then
                return text
            end
        end
        ::__continue8::
    end
    return nil
end
return ____exports
 end,
["core.pass"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__Number = ____lualib.__TS__Number
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local ____exports = {}
local ____signed = require("core.signed")
local signMessage = ____signed.signMessage
local verifyMessage = ____signed.verifyMessage
____exports.PASS_COOKIE = "crawlbrake_pass"
____exports.PROOF_COOKIE = "crawlbrake_proof"
____exports.PUZZLE_ID_DIGITS = 16
____exports.COUNTER_DIGITS = 8
local CHALLENGE_MARK = "CC1"
local PASS_MARK = "CS1"
function ____exports.formatChallenge(puzzle, signer)
    return signMessage(
        CHALLENGE_MARK,
        (((("." .. puzzle.id) .. ".") .. tostring(puzzle["until"])) .. ".") .. tostring(puzzle.bits),
        signer
    )
end
function ____exports.puzzleOf(challenge)
    local ____, id, ____until, bits = unpack(
        __TS__StringSplit(challenge, "."),
        1,
        4
    )
    return {
        id = id,
        ["until"] = __TS__Number(____until),
        bits = __TS__Number(bits)
    }
end
function ____exports.verifyProof(proof, signers, hash)
    local counterAt = math.max(#proof - ____exports.COUNTER_DIGITS, 0)
    local text = verifyMessage(
        CHALLENGE_MARK,
        __TS__StringSubstring(proof, 0, counterAt),
        signers
    )
    if text == nil then
        return nil
    end
    local puzzle = ____exports.puzzleOf(text)
    return hash(puzzle.id .. __TS__StringSubstring(proof, counterAt)) < 2 ^ (32 - puzzle.bits) and puzzle or nil
end
function ____exports.formatPass(pass, signer)
    return signMessage(
        PASS_MARK,
        (("." .. pass.id) .. ".") .. tostring(pass["until"]),
        signer
    )
end
function ____exports.verifyPass(cookie, signers)
    local text = verifyMessage(PASS_MARK, cookie, signers)
    if text == nil then
        return nil
    end
    return {
        id = __TS__StringSubstring(text, 1, 1 + ____exports.PUZZLE_ID_DIGITS),
        ["until"] = __TS__Number(__TS__StringSubstring(text, 2 + ____exports.PUZZLE_ID_DIGITS))
    }
end
return ____exports
 end,
["platform.crypto"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local ____exports = {}
local ffi = require("ffi")
local ____batch = require("core.batch")
local BATCH_MARK = ____batch.BATCH_MARK
local NONCE_BYTES = ____batch.NONCE_BYTES
local TAG_BYTES = ____batch.TAG_BYTES
local ____signed = require("core.signed")
local SIGNATURE_DIGITS = ____signed.SIGNATURE_DIGITS
local ____native = require("platform.native")
local bind = ____native.bind
local bytesOf = ____native.bytesOf
local newBytes = ____native.newBytes
local ssl = bind({
    RAND_bytes = "int (void *, int)",
    SHA256_Init = "int (void *)",
    SHA256_Update = "int (void *, const void *, size_t)",
    SHA256_Final = "int (void *, void *)",
    EVP_aes_256_gcm = "void *(void)",
    EVP_CIPHER_CTX_new = "void *(void)",
    EVP_CIPHER_CTX_ctrl = "int (void *, int, int, void *)",
    EVP_EncryptInit_ex = "int (void *, void *, void *, const void *, const void *)",
    EVP_EncryptUpdate = "int (void *, void *, int *, const void *, int)",
    EVP_EncryptFinal_ex = "int (void *, void *, int *)"
})
local STATE_BYTES = 128
local BLOCK_BYTES = 64
local DIGEST_BYTES = 32
local GCM_GET_TAG = 16
local HEX_DIGITS = bytesOf("0123456789abcdef")
local state = newBytes(STATE_BYTES)
local digest = newBytes(DIGEST_BYTES)
local spelt = newBytes(2 * DIGEST_BYTES)
local written = ffi.new("int[1]")
local function expectOne(result)
    if result ~= 1 then
        error("OpenSSL failed")
    end
end
local function fromHex(hex)
    return (string.gsub(
        hex,
        "..",
        function(pair) return string.char(tonumber(pair, 16)) end
    ))
end
local function digestAsHex(digits)
    do
        local index = 0
        while index < digits / 2 do
            spelt[2 * index] = HEX_DIGITS[bit.rshift(digest[index], 4)]
            spelt[2 * index + 1] = HEX_DIGITS[bit.band(digest[index], 15)]
            index = index + 1
        end
    end
    return (ffi.string(spelt, digits))
end
function ____exports.randomHex(digits)
    expectOne(ssl.RAND_bytes(digest, digits / 2))
    return digestAsHex(digits)
end
function ____exports.sha256Start(bytes)
    ssl.SHA256_Init(state)
    ssl.SHA256_Update(state, bytes, #bytes)
    ssl.SHA256_Final(digest, state)
    return ((digest[0] * 256 + digest[1]) * 256 + digest[2]) * 256 + digest[3]
end
local function paddedKeyState(key, pad)
    local block = newBytes(BLOCK_BYTES)
    ffi.copy(block, key, #key)
    do
        local index = 0
        while index < BLOCK_BYTES do
            block[index] = bit.bxor(block[index], pad)
            index = index + 1
        end
    end
    local padded = newBytes(STATE_BYTES)
    ssl.SHA256_Init(padded)
    ssl.SHA256_Update(padded, block, BLOCK_BYTES)
    return padded
end
function ____exports.createHmac(hexKey, digits)
    local inner = paddedKeyState(
        fromHex(hexKey),
        54
    )
    local outer = paddedKeyState(
        fromHex(hexKey),
        92
    )
    return function(bytes)
        ffi.copy(state, inner, STATE_BYTES)
        ssl.SHA256_Update(state, bytes, #bytes)
        ssl.SHA256_Final(digest, state)
        ffi.copy(state, outer, STATE_BYTES)
        ssl.SHA256_Update(state, digest, DIGEST_BYTES)
        ssl.SHA256_Final(digest, state)
        return digestAsHex(digits)
    end
end
function ____exports.createSigners(keys)
    return __TS__ArrayMap(
        keys,
        function(____, key) return {
            id = key.id,
            sign = ____exports.createHmac(key.hex, SIGNATURE_DIGITS)
        } end
    )
end
function ____exports.createSealer(key)
    local prefix = BATCH_MARK .. key.id
    local context = ssl.EVP_CIPHER_CTX_new()
    expectOne(ssl.EVP_EncryptInit_ex(
        context,
        ssl.EVP_aes_256_gcm(),
        nil,
        fromHex(key.hex),
        nil
    ))
    local out = newBytes(0)
    local capacity = 0
    return function(header, requests, length)
        local headerAt = #prefix + NONCE_BYTES
        local requestsAt = headerAt + #header
        local tagAt = requestsAt + length
        if tagAt + TAG_BYTES > capacity then
            capacity = 2 * tagAt
            out = newBytes(capacity)
        end
        local nonce = out + #prefix
        ffi.copy(out, prefix, #prefix)
        expectOne(ssl.RAND_bytes(nonce, NONCE_BYTES))
        expectOne(ssl.EVP_EncryptInit_ex(
            context,
            nil,
            nil,
            nil,
            nonce
        ))
        expectOne(ssl.EVP_EncryptUpdate(
            context,
            nil,
            written,
            prefix,
            #prefix
        ))
        expectOne(ssl.EVP_EncryptUpdate(
            context,
            out + headerAt,
            written,
            header,
            #header
        ))
        expectOne(ssl.EVP_EncryptUpdate(
            context,
            out + requestsAt,
            written,
            requests,
            length
        ))
        expectOne(ssl.EVP_EncryptFinal_ex(context, out + tagAt, written))
        expectOne(ssl.EVP_CIPHER_CTX_ctrl(context, GCM_GET_TAG, TAG_BYTES, out + tagAt))
        return (ffi.string(out, tagAt + TAG_BYTES))
    end
end
return ____exports
 end,
["challenge.passes"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local __TS__New = ____lualib.__TS__New
local ____exports = {}
local ____cookies = require("check.cookies")
local findCookie = ____cookies.findCookie
local ____pass = require("core.pass")
local formatChallenge = ____pass.formatChallenge
local formatPass = ____pass.formatPass
local PASS_COOKIE = ____pass.PASS_COOKIE
local PROOF_COOKIE = ____pass.PROOF_COOKIE
local PUZZLE_ID_DIGITS = ____pass.PUZZLE_ID_DIGITS
local verifyPass = ____pass.verifyPass
local verifyProof = ____pass.verifyProof
local ____request = require("core.request")
local SECURE = ____request.SECURE
local ____cache = require("platform.cache")
local Cache = ____cache.Cache
local ____crypto = require("platform.crypto")
local createSigners = ____crypto.createSigners
local randomHex = ____crypto.randomHex
local sha256Start = ____crypto.sha256Start
local ____health = require("platform.health")
local counters = ____health.counters
local ____nginx = require("platform.nginx")
local sharedDict = ____nginx.sharedDict
local ____slice = require("platform.slice")
local newSlice = ____slice.newSlice
local textOf = ____slice.textOf
local PASS_PREFIX = PASS_COOKIE .. "="
local PROOF_PREFIX = PROOF_COOKIE .. "="
local TIME_TO_SOLVE = 600000
local NO_PASS = {id = "", ["until"] = 0}
local cookie = newSlice()
____exports.Passes = __TS__Class()
local Passes = ____exports.Passes
Passes.name = "Passes"
function Passes.prototype.____constructor(self, keys)
    self.usedSolutions = sharedDict("solutions")
    self.signers = createSigners(keys)
    self.verified = __TS__New(
        Cache,
        8 * 2 ^ 20,
        function(text) return verifyPass(text, self.signers) or NO_PASS end
    )
end
function Passes.prototype.idIn(self, cookies, time)
    findCookie(cookies, PASS_PREFIX, cookie)
    if cookie.length == 0 then
        return ""
    end
    local pass = self.verified:get(textOf(cookie))
    return time < pass["until"] and pass.id or ""
end
function Passes.prototype.newChallenge(self, policy, time)
    local id = randomHex(PUZZLE_ID_DIGITS)
    return formatChallenge({id = id, ["until"] = time + TIME_TO_SOLVE, bits = policy.challenge.difficulty}, self.signers[1])
end
function Passes.prototype.redeem(self, cookies, request, policy)
    findCookie(cookies, PROOF_PREFIX, cookie)
    local puzzle = verifyProof(
        textOf(cookie),
        self.signers,
        sha256Start
    )
    if puzzle == nil or puzzle["until"] <= request.time then
        return nil
    end
    local isUnused = self.usedSolutions:add(puzzle.id, true, (puzzle["until"] - request.time) / 1000 + 1)
    if not isUnused then
        return nil
    end
    counters.passesIssued = counters.passesIssued + 1
    local passFor = policy.challenge.passFor
    local pass = formatPass({id = puzzle.id, ["until"] = request.time + passFor}, self.signers[1])
    local reach = bit.band(request.flags, SECURE) == 0 and "SameSite=Lax" or "SameSite=None; Secure"
    return {
        ((((PASS_PREFIX .. pass) .. "; Path=/; Max-Age=") .. tostring(math.ceil(passFor / 1000))) .. "; HttpOnly; ") .. reach,
        PROOF_PREFIX .. "; Path=/; Max-Age=0"
    }
end
return ____exports
 end,
["core.subject"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringEndsWith = ____lualib.__TS__StringEndsWith
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local ____exports = {}
local ____address = require("core.address")
local formatAddress = ____address.formatAddress
local maskAddress = ____address.maskAddress
local ____percent = require("core.percent")
local decodePercent = ____percent.decodePercent
____exports.HASH_DIGITS = 16
____exports.HASH_MARK = "~"
____exports.PART_JOINER = "+"
____exports.DIRECT_PART = "referer:none"
function ____exports.ipPart(address)
    if type(address) == "number" then
        return "ip:" .. formatAddress(address)
    end
    return ("ip:" .. formatAddress(maskAddress(address, 64))) .. "/64"
end
function ____exports.networkPart(address, bits)
    local length = bits or (type(address) == "number" and 24 or 48)
    return (("network:" .. formatAddress(maskAddress(address, length))) .. "/") .. tostring(length)
end
function ____exports.cookieValue(sent)
    local isQuoted = #sent >= 2 and __TS__StringStartsWith(sent, "\"") and __TS__StringEndsWith(sent, "\"")
    return decodePercent(
        isQuoted and __TS__StringSubstring(sent, 1, #sent - 1) or sent,
        true
    )
end
function ____exports.cookiePart(kind, sent, hash)
    local value = ____exports.cookieValue(sent)
    local ____temp_0
    if value == "" then
        ____temp_0 = nil
    else
        ____temp_0 = ((kind .. ":") .. ____exports.HASH_MARK) .. hash(value)
    end
    return ____temp_0
end
function ____exports.fingerprintPart(request, hash)
    return ("fingerprint:" .. ____exports.HASH_MARK) .. hash((tostring(request.traits) .. " ") .. request.userAgent)
end
function ____exports.partOf(kind, request, classified, hash)
    local address = classified.address
    if kind == "ip" then
        local ____temp_1
        if address == nil then
            ____temp_1 = nil
        else
            ____temp_1 = ____exports.ipPart(address)
        end
        return ____temp_1
    end
    if kind == "network" then
        local ____temp_2
        if address == nil then
            ____temp_2 = nil
        else
            ____temp_2 = ____exports.networkPart(address)
        end
        return ____temp_2
    end
    if kind == "session" then
        return ____exports.cookiePart(kind, request.session, hash)
    end
    if kind == "user" then
        return ____exports.cookiePart(kind, request.user, hash)
    end
    if kind == "fingerprint" then
        return ____exports.fingerprintPart(request, hash)
    end
    if kind == "route" then
        local ____temp_3
        if classified.routeName == "" then
            ____temp_3 = nil
        else
            ____temp_3 = "route:" .. classified.routeName
        end
        return ____temp_3
    end
    if kind == "pass" then
        local ____temp_4
        if request.pass == "" then
            ____temp_4 = nil
        else
            ____temp_4 = "pass:" .. request.pass
        end
        return ____temp_4
    end
    if kind == "referer" then
        return request.referer == "" and ____exports.DIRECT_PART or nil
    end
    return nil
end
return ____exports
 end,
["core.reference"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local ____exports = {}
function ____exports.inlineReference(rule, name, time, hash)
    local seconds = math.floor(time / 1000)
    return (tostring(seconds) .. "-") .. __TS__StringSubstring(
        hash((((rule .. " ") .. name) .. " ") .. tostring(seconds)),
        0,
        8
    )
end
return ____exports
 end,
["core.shape"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__Number = ____lualib.__TS__Number
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__ArraySome = ____lualib.__TS__ArraySome
local __TS__ArrayIncludes = ____lualib.__TS__ArrayIncludes
local ____exports = {}
local ____subject = require("core.subject")
local networkPart = ____subject.networkPart
local PART_JOINER = ____subject.PART_JOINER
local partOf = ____subject.partOf
local INLINE_KINDS = {
    "ip",
    "network",
    "session",
    "user",
    "fingerprint",
    "route",
    "pass",
    "referer"
}
local function parsePart(name)
    local slash = (string.find(name, "/", nil, true) or 0) - 1
    if slash < 0 then
        return {name = name, kind = name}
    end
    return {
        name = name,
        kind = "network",
        prefix = {
            v4 = __TS__StringStartsWith(name, "network4"),
            bits = __TS__Number(__TS__StringSubstring(name, slash + 1))
        }
    }
end
function ____exports.parseShape(name)
    local parts = __TS__ArrayMap(
        __TS__StringSplit(name, PART_JOINER),
        function(____, part) return parsePart(part) end
    )
    return {
        name = name,
        parts = parts,
        hasAddress = __TS__ArraySome(
            parts,
            function(____, part) return part.kind == "ip" or part.kind == "network" end
        ),
        hasPass = __TS__ArraySome(
            parts,
            function(____, part) return part.kind == "pass" end
        )
    }
end
function ____exports.isAddressPart(part)
    return __TS__StringStartsWith(part, "ip:") or __TS__StringStartsWith(part, "network:")
end
function ____exports.shapeName(subject)
    local joiner = (string.find(subject, PART_JOINER, nil, true) or 0) - 1
    if joiner >= 0 then
        local first = ____exports.shapeName(__TS__StringSubstring(subject, 0, joiner))
        local rest = ____exports.shapeName(__TS__StringSubstring(subject, joiner + 1))
        local ____temp_0
        if first == nil or rest == nil then
            ____temp_0 = nil
        else
            ____temp_0 = (first .. PART_JOINER) .. rest
        end
        return ____temp_0
    end
    local colon = (string.find(subject, ":", nil, true) or 0) - 1
    local kind = __TS__StringSubstring(
        subject,
        0,
        math.max(colon, 0)
    )
    if kind ~= "network" then
        return __TS__ArrayIncludes(INLINE_KINDS, kind) and kind or nil
    end
    local slash = (string.find(subject, "/", nil, true) or 0) - 1
    if slash < 0 then
        return nil
    end
    return ("network" .. tostring((string.find(
        subject,
        ":",
        math.max(colon + 1 + 1, 1),
        true
    ) or 0) - 1 < 0 and 4 or 6)) .. __TS__StringSubstring(subject, slash)
end
function ____exports.createPartReader(hash)
    return function(____bindingPattern0, request, classified)
        local prefix
        local kind
        kind = ____bindingPattern0.kind
        prefix = ____bindingPattern0.prefix
        if prefix == nil then
            return partOf(kind, request, classified, hash)
        end
        local address = classified.address
        if address == nil or type(address) == "number" ~= prefix.v4 then
            return nil
        end
        return networkPart(address, prefix.bits)
    end
end
function ____exports.subjectOf(shape, request, classified, read)
    local parts = shape.parts
    local subject = read(parts[1], request, classified)
    do
        local index = 1
        while index < #parts do
            if subject == nil then
                return nil
            end
            local part = read(parts[index + 1], request, classified)
            local ____temp_1
            if part == nil then
                ____temp_1 = nil
            else
                ____temp_1 = (subject .. PART_JOINER) .. part
            end
            subject = ____temp_1
            index = index + 1
        end
    end
    return subject
end
return ____exports
 end,
["core.gate"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local ____exports = {}
local outranks, STRENGTH
local ____classify = require("core.classify")
local isKnownGoodBot = ____classify.isKnownGoodBot
local whereMatches = ____classify.whereMatches
local ____reference = require("core.reference")
local inlineReference = ____reference.inlineReference
local ____request = require("core.request")
local WOULD_THROTTLE = ____request.WOULD_THROTTLE
local ____shape = require("core.shape")
local createPartReader = ____shape.createPartReader
local parseShape = ____shape.parseShape
local subjectOf = ____shape.subjectOf
local ____subject = require("core.subject")
local PART_JOINER = ____subject.PART_JOINER
function outranks(decision, other)
    local lead = STRENGTH[decision.action] - STRENGTH[other.action]
    if lead ~= 0 then
        return lead > 0
    end
    local ____temp_16
    if decision.byHand == other.byHand then
        ____temp_16 = decision["until"] > other["until"]
    else
        ____temp_16 = decision.byHand
    end
    return ____temp_16
end
local PASS = {verdict = "pass", reference = "", ["until"] = 0}
____exports.ROBOTS_PATH = "/robots.txt"
local ACME_FOLDER = "/.well-known/acme-challenge/"
local MINUTE = 60000
STRENGTH = {tag = 1, challenge = 2, block = 3, allow = 4}
local function isRead(request)
    return request.method == "GET" or request.method == "HEAD"
end
local function isBase64Url(code)
    local isLetter = code >= 97 and code <= 122 or code >= 65 and code <= 90
    return isLetter or code >= 48 and code <= 57 or code == 45 or code == 95
end
local function isAlwaysOpen(request)
    local url = request.url
    if url == ____exports.ROBOTS_PATH then
        return isRead(request)
    end
    if #url <= #ACME_FOLDER or (string.byte(url, 2) or 0 / 0) ~= 46 or not __TS__StringStartsWith(url, ACME_FOLDER) then
        return false
    end
    do
        local index = #ACME_FOLDER
        while index < #url do
            if not isBase64Url(__TS__StringCharCodeAt(url, index)) then
                return false
            end
            index = index + 1
        end
    end
    return isRead(request)
end
local function rulingOf(decision, verdict)
    return {verdict = verdict, reference = decision.id, ["until"] = decision["until"]}
end
function ____exports.createGate(policy, state, readPart)
    if readPart == nil then
        readPart = createPartReader(state.hash)
    end
    local hash = state.hash
    local limits = policy.limits
    local limitShapes = __TS__ArrayMap(
        limits,
        function(____, limit) return parseShape(table.concat(limit.by, PART_JOINER or ",")) end
    )
    local function isChallengeable(shape, request, classified)
        return (request.pass == "" or shape.hasPass) and not (classified.asset and isRead(request))
    end
    local function strongestDecision(request, classified, byRules, claimsBot)
        local shapes = state.shapes
        local strongest
        do
            local index = 0
            while index < #shapes do
                do
                    local shape = shapes[index + 1]
                    local subject = subjectOf(shape, request, classified, readPart)
                    local ____temp_0
                    if subject == nil then
                        ____temp_0 = nil
                    else
                        ____temp_0 = state.decisionsOn(subject)
                    end
                    local decisions = ____temp_0
                    if decisions == nil then
                        goto __continue16
                    end
                    local rulesApply = byRules and not (classified.proxy and shape.hasAddress)
                    for ____, decision in ipairs(decisions) do
                        local action = decision.action
                        local applies = decision.at <= request.time and request.time < decision["until"] and (decision.byHand or rulesApply and (action ~= "allow" or claimsBot)) and (action ~= "challenge" or isChallengeable(shape, request, classified))
                        if applies and (strongest == nil or outranks(decision, strongest)) then
                            strongest = decision
                        end
                    end
                end
                ::__continue16::
                index = index + 1
            end
        end
        return strongest
    end
    local function spend(request, rule, name, subject, rate, observe)
        local period = math.floor(request.time / rate.per)
        local ____until = (period + 1) * rate.per
        if state.count(name, subject, ____until) <= rate.requests then
            return nil
        end
        if observe or policy.observe then
            request.flags = bit.bor(request.flags, WOULD_THROTTLE)
            return nil
        end
        local reference = inlineReference(rule, name, ____until - rate.per, hash)
        return {verdict = "throttle", reference = reference, ["until"] = ____until}
    end
    local function throttle(request, classified, bot)
        local ruling
        if (bot and bot.rule) == "limit" and bot.rate ~= nil then
            ruling = spend(
                request,
                "bot",
                bot.name,
                "bot",
                bot.rate,
                false
            )
        end
        do
            local index = 0
            while index < #limits do
                do
                    local limit = limits[index + 1]
                    local shape = limitShapes[index + 1]
                    if not whereMatches(limit.where, classified.route, classified.asset, request.method) then
                        goto __continue27
                    end
                    if classified.proxy and shape.hasAddress then
                        goto __continue27
                    end
                    local subject = subjectOf(shape, request, classified, readPart)
                    if subject == nil then
                        goto __continue27
                    end
                    local refusal = spend(
                        request,
                        "limit",
                        limit.name,
                        subject,
                        limit,
                        limit.observe
                    )
                    if refusal ~= nil and (ruling == nil or refusal["until"] > ruling["until"]) then
                        ruling = refusal
                    end
                end
                ::__continue27::
                index = index + 1
            end
        end
        return ruling
    end
    return function(request, classified, bot)
        if classified.ignored or classified.allowed or isAlwaysOpen(request) then
            return PASS
        end
        local isGoodBot = isKnownGoodBot(bot, classified.address)
        local decision = strongestDecision(request, classified, not policy.observe and not isGoodBot, (bot and bot.rule) == "allow")
        if (decision and decision.action) == "allow" and not decision.byHand then
            isGoodBot = true
            decision = strongestDecision(request, classified, false, false)
        end
        if (decision and decision.action) == "allow" then
            return PASS
        end
        if (decision and decision.action) == "block" then
            return rulingOf(decision, "block")
        end
        if (bot and bot.rule) == "block" and not policy.observe then
            local minute = request.time - request.time % MINUTE
            return {
                verdict = "block",
                reference = inlineReference("bot", bot.name, minute, hash),
                ["until"] = 0
            }
        end
        if (decision and decision.action) == "challenge" then
            return rulingOf(decision, "challenge")
        end
        local ____isGoodBot_15
        if isGoodBot then
            ____isGoodBot_15 = nil
        else
            ____isGoodBot_15 = throttle(request, classified, bot)
        end
        local throttled = ____isGoodBot_15
        return throttled or (decision == nil and PASS or rulingOf(decision, "tag"))
    end
end
return ____exports
 end,
["sync.address-table"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local PAIRS = 65536
local entries = ffi.new("struct { int address, bits; }[?]", 2 * PAIRS)
local function pairOf(address)
    local folded = bit.bxor(
        bit.bxor(
            bit.bxor(
                address,
                bit.rshift(address, 16)
            ),
            bit.lshift(
                bit.rshift(address, 24),
                3
            )
        ),
        bit.rshift(address, 11)
    )
    return (bit.lshift(
        bit.band(folded, PAIRS - 1),
        1
    ))
end
function ____exports.recall(address)
    local first = pairOf(address)
    local difference = bit.bxor(entries[first].address, address)
    local entry = entries[first + bit.rshift(
        bit.bor(difference, -difference),
        31
    )]
    return bit.bxor(entry.address, address) == 0 and entry.bits or 0
end
function ____exports.remember(address, bits)
    local first = pairOf(address)
    if entries[first].bits ~= 0 then
        entries[first + 1] = entries[first]
    end
    entries[first].address = bit.bor(address, 0)
    entries[first].bits = bits
end
function ____exports.forgetAddresses(first, count)
    if count > 256 then
        return (ffi.fill(entries, 16 * PAIRS))
    end
    for address = first, first + count - 1 do
        ffi.fill(
            entries + pairOf(address),
            16
        )
    end
end
function ____exports.forgetAllAddresses()
    ____exports.forgetAddresses(0, 2 ^ 32)
end
return ____exports
 end,
["core.feed"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__Number = ____lualib.__TS__Number
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringSplit = ____lualib.__TS__StringSplit
local ____exports = {}
____exports.PAGE_MARK = "CD1"
____exports.POLICY_MARK = "CP1"
local LIFTED = "x"
local ID_DIGITS = 16
local LETTERS = {allow = "a", block = "b", challenge = "c", tag = "t"}
local ACTIONS = {a = "allow", b = "block", c = "challenge", t = "tag"}
function ____exports.formatRecord(decision, lifted)
    local letter = lifted and LIFTED or LETTERS[decision.action]
    return ((decision.byHand and not lifted and string.upper(letter) or letter) .. decision.id) .. tostring(decision["until"])
end
local function idOf(record)
    return __TS__StringSubstring(record, 1, 1 + ID_DIGITS)
end
function ____exports.recordUntil(record)
    local letter = __TS__StringSubstring(record, 0, 1)
    local ____until = __TS__Number(__TS__StringSubstring(record, 1 + ID_DIGITS))
    local isKnown = letter == LIFTED or ACTIONS[string.lower(letter)] ~= nil
    return isKnown and ____until > 0 and ____until < 2 ^ 53 and (string.find(record, " ", nil, true) or 0) - 1 < 0 and ____until or nil
end
function ____exports.mergeRecord(known, record, now)
    local id = idOf(record)
    local kept = {}
    local newest = record
    for ____, other in ipairs(__TS__StringSplit(known, " ")) do
        if idOf(other) == id then
            newest = __TS__StringStartsWith(other, LIFTED) and other or record
        elseif (____exports.recordUntil(other) or 0) > now then
            kept[#kept + 1] = other
        end
    end
    kept[#kept + 1] = newest
    local ____until = 0
    for ____, each in ipairs(kept) do
        ____until = math.max(
            ____until,
            ____exports.recordUntil(each) or 0
        )
    end
    return {
        records = table.concat(kept, " "),
        ["until"] = ____until
    }
end
function ____exports.parseRecords(records)
    local decisions = {}
    for ____, record in ipairs(__TS__StringSplit(records, " ")) do
        do
            local letter = __TS__StringSubstring(record, 0, 1)
            local action = ACTIONS[string.lower(letter)]
            local ____until = ____exports.recordUntil(record)
            if action == nil or ____until == nil then
                goto __continue13
            end
            decisions[#decisions + 1] = {
                id = idOf(record),
                action = action,
                at = 0,
                ["until"] = ____until,
                byHand = letter ~= LETTERS[action]
            }
        end
        ::__continue13::
    end
    return decisions
end
return ____exports
 end,
["sync.counters"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____health = require("platform.health")
local health = ____health.counters
local ____native = require("platform.native")
local bind = ____native.bind
local ____nginx = require("platform.nginx")
local now = ____nginx.now
local sharedDict = ____nginx.sharedDict
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
ffi.cdef("\ntypedef struct { void *data; uint8_t *memory; size_t size; } crawlbrake_zone;\ntypedef struct { void *lock; uint8_t rest[128]; } crawlbrake_mutex;\ntypedef struct { int32_t low, high; uint32_t ends, count; } crawlbrake_counter;")
local nginx = bind({
    http_lua_ffi_shdict_udata_to_zone = "crawlbrake_zone *(void *)",
    murmur_hash2 = "int32_t (const char *, size_t)",
    hash_key_lc = "int32_t (const char *, size_t)",
    shmtx_lock = "void (void *)",
    shmtx_unlock = "void (void *)"
}, "ngx_")
local PLACES = 4
local LINE_BYTES = 64
function ____exports.createCounter()
    local zone = nginx.http_lua_ffi_shdict_udata_to_zone(sharedDict("counters")[1])
    local linesInZone = tonumber(zone.size) / LINE_BYTES
    local reserved = math.ceil(linesInZone / 16)
    local lines = linesInZone - reserved
    local ____table = ffi.cast("crawlbrake_counter *", zone.memory + reserved * LINE_BYTES)
    local mutex = ffi.new("crawlbrake_mutex")
    mutex.lock = zone.memory
    local function placeAmong(first, low, high, ends, second)
        endTrace()
        local spare = ____table[first]
        for place = first, first + PLACES - 1 do
            local counter = ____table[place]
            if counter.low == low and counter.high == high and counter.ends == ends then
                return counter
            end
            if spare.ends >= second and (counter.ends < second or counter.count < spare.count) then
                spare = counter
            end
        end
        if spare.ends >= second then
            health.counterEvictions = health.counterEvictions + 1
        end
        spare.count = 0
        return spare
    end
    return function(name, subject, ____until)
        local ends = math.ceil(____until / 1000)
        local second = math.floor(now() / 1000) + 1
        local salt = nginx.murmur_hash2(name, #name)
        local low = bit.bxor(
            nginx.murmur_hash2(subject, #subject),
            salt
        )
        local high = nginx.hash_key_lc(subject, #subject)
        local first = bit.rshift(low, 1) % lines * PLACES
        nginx.shmtx_lock(mutex)
        local counter = ____table[first]
        if counter.low ~= low or counter.high ~= high or counter.ends ~= ends then
            local isLineFree = math.max(counter.ends, ____table[first + 1].ends, ____table[first + 2].ends, ____table[first + 3].ends) < second
            if isLineFree then
                counter.count = 0
            else
                counter = placeAmong(
                    first,
                    low,
                    high,
                    ends,
                    second
                )
            end
            counter.low = low
            counter.high = high
            counter.ends = ends
        end
        local count = counter.count + 1
        counter.count = count
        nginx.shmtx_unlock(mutex)
        return count
    end
end
return ____exports
 end,
["sync.store"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringIncludes = ____lualib.__TS__StringIncludes
local ____exports = {}
local cjson = require("cjson")
local ____feed = require("core.feed")
local mergeRecord = ____feed.mergeRecord
local recordUntil = ____feed.recordUntil
local ____shape = require("core.shape")
local isAddressPart = ____shape.isAddressPart
local shapeName = ____shape.shapeName
local ____subject = require("core.subject")
local PART_JOINER = ____subject.PART_JOINER
local ____health = require("platform.health")
local counters = ____health.counters
local warn = ____health.warn
local ____nginx = require("platform.nginx")
local now = ____nginx.now
local sharedDict = ____nginx.sharedDict
____exports.CHANGES_KEPT = 128
local STORE_TRIES = 100
local SWEEP_EVERY = 10000
____exports.Store = __TS__Class()
local Store = ____exports.Store
Store.name = "Store"
function Store.prototype.____constructor(self)
    self.decisions = sharedDict("decisions")
    self.state = sharedDict("state")
    self.sweepAt = 0
end
function Store.prototype.recordsOf(self, subject)
    return self.decisions:get(subject)
end
function Store.prototype.names(self, part)
    local ____temp_0 = self.decisions:get(part)
    if ____temp_0 == nil then
        ____temp_0 = self.decisions:get(part .. PART_JOINER)
    end
    return ____temp_0 ~= nil
end
function Store.prototype.lastChange(self)
    return self.state:get("changes") or 0
end
function Store.prototype.changed(self, change)
    return self.state:get("change " .. tostring(change % ____exports.CHANGES_KEPT)) or ""
end
function Store.prototype.shapeEnds(self)
    return cjson.decode(self.state:get("shapes") or "{}")
end
function Store.prototype.fullness(self)
    return 1 - self.decisions:free_space() / self.decisions:capacity()
end
function Store.prototype.policyTime(self)
    return self.state:get("policy time") or -1
end
function Store.prototype.policy(self)
    return cjson.decode(self.state:get("policy"))
end
function Store.prototype.offerPolicy(self, json)
    local at = cjson.decode(json).at
    if at <= self:policyTime() then
        return
    end
    local stored, cause = self.state:safe_set("policy", json)
    if stored ~= true then
        error("cannot keep the policy: " .. tostring(cause))
    end
    self.state:set("policy time", at)
end
function Store.prototype.cursor(self, name)
    return self.decisions:get(name)
end
function Store.prototype.setCursor(self, name, cursor)
    self.decisions:set(name, cursor)
end
function Store.prototype.applyPage(self, page)
    local time = now()
    local ends = self:shapeEnds()
    local subjects = {}
    local lines = __TS__StringSplit(page, "\n")
    for ____, line in ipairs(lines) do
        do
            if line == "" then
                goto __continue17
            end
            local space = (string.find(line, " ", nil, true) or 0) - 1
            local subject = __TS__StringSubstring(
                line,
                0,
                math.max(space, 0)
            )
            local record = __TS__StringSubstring(line, space + 1)
            local shape = shapeName(subject)
            local ____until = recordUntil(record)
            if shape == nil or ____until == nil then
                counters.badFeedEntries = counters.badFeedEntries + 1
            elseif ____until > time then
                ends[shape] = math.max(ends[shape] or 0, ____until)
                if self:addRecord(subject, record, ____until, time) then
                    subjects[#subjects + 1] = subject
                end
                if __TS__StringIncludes(shape, PART_JOINER) then
                    self:markParts(subject, ____until, time)
                end
            end
        end
        ::__continue17::
    end
    self.state:set(
        "shapes",
        cjson.encode(ends)
    )
    local change = self:lastChange() + 1
    self.state:set(
        "change " .. tostring(change % ____exports.CHANGES_KEPT),
        table.concat(subjects, " ")
    )
    self.state:set("changes", change)
    return #lines
end
function Store.prototype.addRecord(self, subject, record, ____until, time)
    local known = self:recordsOf(subject)
    local merged = known == nil and ({records = record, ["until"] = ____until}) or mergeRecord(known, record, time)
    if merged.records == known then
        return false
    end
    self:keep(subject, merged.records, merged["until"], time)
    return true
end
function Store.prototype.markParts(self, subject, ____until, time)
    for ____, part in ipairs(__TS__StringSplit(subject, PART_JOINER)) do
        local mark = part .. PART_JOINER
        if isAddressPart(part) and (self.decisions:get(mark) or 0) < ____until then
            self:keep(mark, ____until, ____until, time)
        end
    end
end
function Store.prototype.keep(self, key, value, ____until, time)
    local seconds = (____until - time) / 1000 + 1
    if (self.decisions:safe_set(key, value, seconds)) == true then
        return
    end
    if time >= self.sweepAt then
        self.sweepAt = time + SWEEP_EVERY
        self.decisions:flush_expired()
    end
    do
        local tries = 0
        while tries < STORE_TRIES do
            local stored, ____, evicted = self.decisions:set(key, value, seconds)
            if evicted or not stored then
                counters.decisionEvictions = counters.decisionEvictions + 1
                warn("old decisions are being dropped", "the shared dict crawlbrake_decisions is full")
            end
            if stored then
                return
            end
            tries = tries + 1
        end
    end
end
return ____exports
 end,
["sync.worker-state"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringSplit = ____lualib.__TS__StringSplit
local __TS__Number = ____lualib.__TS__Number
local __TS__New = ____lualib.__TS__New
local __TS__ObjectEntries = ____lualib.__TS__ObjectEntries
local __TS__ArrayFilter = ____lualib.__TS__ArrayFilter
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__ArrayFlatMap = ____lualib.__TS__ArrayFlatMap
local ____exports = {}
local ____address = require("core.address")
local parseAddress = ____address.parseAddress
local ____feed = require("core.feed")
local parseRecords = ____feed.parseRecords
local ____shape = require("core.shape")
local isAddressPart = ____shape.isAddressPart
local parseShape = ____shape.parseShape
local ____subject = require("core.subject")
local HASH_DIGITS = ____subject.HASH_DIGITS
local ipPart = ____subject.ipPart
local networkPart = ____subject.networkPart
local PART_JOINER = ____subject.PART_JOINER
local ____cache = require("platform.cache")
local Cache = ____cache.Cache
local ____crypto = require("platform.crypto")
local createHmac = ____crypto.createHmac
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local ____address_2Dtable = require("sync.address-table")
local forgetAddresses = ____address_2Dtable.forgetAddresses
local forgetAllAddresses = ____address_2Dtable.forgetAllAddresses
local ____counters = require("sync.counters")
local createCounter = ____counters.createCounter
local ____store = require("sync.store")
local CHANGES_KEPT = ____store.CHANGES_KEPT
local CACHE_BYTES = 8 * 2 ^ 20
local function forgetAddressesIn(subject)
    for ____, part in ipairs(__TS__StringSplit(subject, PART_JOINER)) do
        do
            if not isAddressPart(part) then
                goto __continue3
            end
            local text, bits = unpack(
                __TS__StringSplit(
                    __TS__StringSubstring(
                        part,
                        (string.find(part, ":", nil, true) or 0) - 1 + 1
                    ),
                    "/"
                ),
                1,
                2
            )
            local address = parseAddress(text)
            if type(address) == "number" then
                forgetAddresses(
                    address,
                    2 ^ (32 - __TS__Number(bits or 32))
                )
            end
        end
        ::__continue3::
    end
end
function ____exports.createWorkerState(store, subjectKey)
    local hashes = __TS__New(
        Cache,
        CACHE_BYTES,
        createHmac(subjectKey, HASH_DIGITS)
    )
    local decisions = __TS__New(
        Cache,
        CACHE_BYTES,
        function(subject)
            local records = store:recordsOf(subject)
            return records ~= nil and parseRecords(records)
        end
    )
    local allShapes = {}
    local addressFreeShapes = {}
    local v4Prefixes = {}
    local lastTime = 0
    local lastChange = -CHANGES_KEPT
    local firstShapeEnd = 0
    local function forgetChanged(newest)
        if newest - lastChange > CHANGES_KEPT / 2 then
            decisions:clear()
            return forgetAllAddresses()
        end
        do
            local change = lastChange + 1
            while change <= newest do
                for ____, subject in ipairs(__TS__StringSplit(
                    store:changed(change),
                    " "
                )) do
                    decisions:forget(subject)
                    forgetAddressesIn(subject)
                end
                change = change + 1
            end
        end
    end
    local function readShapes(time)
        local running = __TS__ArrayFilter(
            __TS__ObjectEntries(store:shapeEnds()),
            function(____, ____bindingPattern0)
                local ____end
                ____end = ____bindingPattern0[2]
                return ____end > time
            end
        )
        firstShapeEnd = math.min(
            math.huge,
            unpack(__TS__ArrayMap(
                running,
                function(____, ____bindingPattern0)
                    local ____end
                    ____end = ____bindingPattern0[2]
                    return ____end
                end
            ))
        )
        allShapes = __TS__ArrayMap(
            running,
            function(____, ____bindingPattern0)
                local name
                name = ____bindingPattern0[1]
                return parseShape(name)
            end
        )
        addressFreeShapes = __TS__ArrayFilter(
            allShapes,
            function(____, shape) return not shape.hasAddress end
        )
        v4Prefixes = {}
        for ____, ____value in ipairs(__TS__ArrayFlatMap(
            allShapes,
            function(____, shape) return shape.parts end
        )) do
            local prefix = ____value.prefix
            if (prefix and prefix.v4) == true then
                v4Prefixes[prefix.bits] = true
            end
        end
    end
    local state
    state = {
        shapes = {},
        hash = function(bytes) return hashes:get(bytes) end,
        decisionsOn = function(subject)
            local found = decisions:get(subject)
            local ____temp_2
            if found == false then
                ____temp_2 = nil
            else
                ____temp_2 = found
            end
            return ____temp_2
        end,
        count = createCounter(),
        namesAddress = function(address)
            if #allShapes == #addressFreeShapes then
                return false
            end
            for bits in pairs(v4Prefixes) do
                if store:names(networkPart(address, bits)) then
                    return true
                end
            end
            return store:names(ipPart(address))
        end,
        useShapes = function(withAddresses)
            state.shapes = withAddresses and allShapes or addressFreeShapes
        end,
        catchUp = function(time)
            if time == lastTime then
                return
            end
            lastTime = time
            local newest = store:lastChange()
            if newest == lastChange and time < firstShapeEnd then
                return
            end
            endTrace()
            forgetChanged(newest)
            readShapes(time)
            lastChange = newest
        end
    }
    return state
end
return ____exports
 end,
["check.judge"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__New = ____lualib.__TS__New
local ____exports = {}
local ____address = require("core.address")
local parseAddress = ____address.parseAddress
local ____classify = require("core.classify")
local classifiedAs = ____classify.classifiedAs
local createBotFinder = ____classify.createBotFinder
local originOf = ____classify.originOf
local ____gate = require("core.gate")
local createGate = ____gate.createGate
local ____shape = require("core.shape")
local createPartReader = ____shape.createPartReader
local ____cache = require("platform.cache")
local Cache = ____cache.Cache
local ____slice = require("platform.slice")
local textOf = ____slice.textOf
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local ____address_2Dtable = require("sync.address-table")
local recall = ____address_2Dtable.recall
local remember = ____address_2Dtable.remember
local ____headers = require("check.headers")
local header = ____headers.header
local headerValue = ____headers.headerValue
local REFERER = ____headers.REFERER
local USER_AGENT = ____headers.USER_AGENT
local ____incoming = require("check.incoming")
local address = ____incoming.address
local binaryAddress = ____incoming.binaryAddress
local session = ____incoming.session
local user = ____incoming.user
local ALLOWED = 1
local CDN = 2
local PRIVATE = 4
local NAMED_IN_DECISIONS = 8
local KNOWN = 16
local function isV4()
    return binaryAddress.length == 4
end
function ____exports.createJudge(policy, state)
    local findBot = createBotFinder(policy)
    local workOut = createPartReader(state.hash)
    local agents = __TS__New(
        Cache,
        2 ^ 21,
        function(userAgent) return {
            bot = findBot(userAgent),
            traits = -1,
            fingerprint = ""
        } end
    )
    local otherOrigins = __TS__New(
        Cache,
        2 ^ 21,
        function(text) return originOf(
            policy,
            parseAddress(text)
        ) end
    )
    local v4Origins = {}
    do
        local bits = 0
        while bits < NAMED_IN_DECISIONS do
            v4Origins[#v4Origins + 1] = {
                address = 0,
                allowed = bit.band(bits, ALLOWED) ~= 0,
                cdn = bit.band(bits, CDN) ~= 0,
                private = bit.band(bits, PRIVATE) ~= 0
            }
            bits = bits + 1
        end
    end
    local origin = v4Origins[1]
    local function learn(number)
        endTrace()
        local found = originOf(policy, number)
        local kind = (found.allowed and ALLOWED or 0) + (found.cdn and CDN or 0) + (found.private and PRIVATE or 0)
        local bits = KNOWN + kind + (state.namesAddress(number) and NAMED_IN_DECISIONS or 0)
        remember(number, bits)
        return bits
    end
    local function fingerprint(part, request, classified)
        request.userAgent = headerValue(USER_AGENT)
        local agent = agents:get(request.userAgent)
        if agent.traits ~= request.traits then
            agent.fingerprint = workOut(part, request, classified)
            agent.traits = request.traits
        end
        return agent.fingerprint
    end
    local function readPart(part, request, classified)
        local kind = part.kind
        if kind == "fingerprint" then
            return fingerprint(part, request, classified)
        end
        if kind == "ip" and isV4() then
            return "ip:" .. textOf(address)
        end
        if (kind == "ip" or kind == "network") and not isV4() then
            local parts = origin
            if parts[part.name] == nil then
                endTrace()
            end
            local ____parts_0, ____part_name_1 = parts, part.name
            if ____parts_0[____part_name_1] == nil then
                ____parts_0[____part_name_1] = workOut(part, request, classified)
            end
            return parts[part.name]
        end
        if kind == "session" then
            request.session = textOf(session)
        elseif kind == "user" then
            request.user = textOf(user)
        elseif kind == "referer" then
            request.referer = header(REFERER).length == 0 and "" or "sent"
        end
        return workOut(part, request, classified)
    end
    local gate = createGate(policy, state, readPart)
    return {
        identify = function()
            if not isV4() then
                origin = otherOrigins:get(textOf(address))
                return state.useShapes(true)
            end
            local bytes = binaryAddress.data
            local number = bytes[0] * 2 ^ 24 + bit.bor(
                bit.bor(
                    bit.lshift(bytes[1], 16),
                    bit.lshift(bytes[2], 8)
                ),
                bytes[3]
            )
            local bits = recall(number)
            if bits == 0 then
                bits = learn(number)
            end
            origin = v4Origins[bit.band(bits, NAMED_IN_DECISIONS - 1) + 1]
            origin.address = number
            state.useShapes(bit.band(bits, NAMED_IN_DECISIONS) ~= 0)
        end,
        rule = function(request, place)
            local ____temp_2
            if policy.bots == nil then
                ____temp_2 = nil
            else
                ____temp_2 = agents:get(headerValue(USER_AGENT)).bot
            end
            local bot = ____temp_2
            return gate(
                request,
                classifiedAs(request, "", place, origin),
                bot
            )
        end
    }
end
return ____exports
 end,
["check.path-table"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringIncludes = ____lualib.__TS__StringIncludes
local __TS__Class = ____lualib.__TS__Class
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__StringCharCodeAt = ____lualib.__TS__StringCharCodeAt
local ____exports = {}
local ffi = require("ffi")
local ____automaton = require("core.automaton")
local createAutomaton = ____automaton.createAutomaton
local ____path = require("core.path")
local normalisePath = ____path.normalisePath
local ROWS = 4096
local COLUMNS = 256
local FIRST_ROW = 1
local SLASH = 47
local QUESTION_MARK = 63
local function isPlain(byte, isAfterSlash)
    local special = isAfterSlash and "?#%;/." or "?#%;"
    return byte < 128 and not __TS__StringIncludes(
        special,
        string.char(byte)
    )
end
____exports.PathTable = __TS__Class()
local PathTable = ____exports.PathTable
PathTable.name = "PathTable"
function PathTable.prototype.____constructor(self, program)
    self.cells = ffi.new("uint16_t[?]", ROWS * COLUMNS)
    self.matches = {}
    self.rowsAfterSlash = {}
    self.otherRows = {}
    self.lastRow = FIRST_ROW
    self.automaton = createAutomaton(program, true)
end
function PathTable.prototype.lookUp(self, url)
    local cells = self.cells
    local bytes = url.data
    local row = FIRST_ROW
    for index = 0, url.length - 1 do
        local next = cells[bit.lshift(row, 8) + bytes[index]]
        if next == 0 then
            if bytes[index] ~= QUESTION_MARK then
                row = FIRST_ROW
            end
            break
        end
        row = next
    end
    return self.matches[row]
end
function PathTable.prototype.match(self, url)
    if __TS__StringStartsWith(url, "/") then
        self:learn(url)
    end
    return self.automaton.match(normalisePath(url))
end
function PathTable.prototype.learn(self, url)
    if self.lastRow == ROWS - 1 then
        self:clear()
    end
    local state = self.automaton.start()
    local row = FIRST_ROW
    local isAfterSlash = false
    for index = 0, #url - 1 do
        local byte = __TS__StringCharCodeAt(url, index)
        if not isPlain(byte, isAfterSlash) or self.lastRow == ROWS - 1 then
            return
        end
        state = self.automaton.step(state, byte)
        isAfterSlash = byte == SLASH
        local next = self:rowOf(state, isAfterSlash and self.rowsAfterSlash or self.otherRows)
        self.cells[row * COLUMNS + byte] = next
        row = next
    end
end
function PathTable.prototype.rowOf(self, state, rows)
    local known = rows[state]
    if known ~= nil then
        return known
    end
    self.lastRow = self.lastRow + 1
    rows[state] = self.lastRow
    self.matches[self.lastRow] = self.automaton.matchesAt(state)
    return self.lastRow
end
function PathTable.prototype.clear(self)
    ffi.fill(self.cells, 2 * ROWS * COLUMNS)
    self.matches = {}
    self.rowsAfterSlash = {}
    self.otherRows = {}
    self.lastRow = FIRST_ROW
end
return ____exports
 end,
["check.rules"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArraySome = ____lualib.__TS__ArraySome
local __TS__New = ____lualib.__TS__New
local ____exports = {}
local ____classify = require("core.classify")
local createRouter = ____classify.createRouter
local ____address_2Dtable = require("sync.address-table")
local forgetAllAddresses = ____address_2Dtable.forgetAllAddresses
local ____judge = require("check.judge")
local createJudge = ____judge.createJudge
local ____pages = require("check.pages")
local createPages = ____pages.createPages
local ____path_2Dtable = require("check.path-table")
local PathTable = ____path_2Dtable.PathTable
local NO_RANGES = {v4 = {}, v6 = {}}
____exports.NO_POLICY = {
    observe = false,
    cookies = {session = "", user = ""},
    paths = {
        starts = {},
        ops = {},
        outs = {},
        args = {},
        sets = {},
        classes = {0}
    },
    ignores = 0,
    routes = {},
    allow = NO_RANGES,
    cdns = NO_RANGES,
    privates = NO_RANGES,
    limits = {},
    challenge = {difficulty = 18, passFor = 3600000},
    pages = {block = "", challenge = ""}
}
local function cookiePrefix(name)
    local ____temp_0
    if name == "" then
        ____temp_0 = nil
    else
        ____temp_0 = name .. "="
    end
    return ____temp_0
end
function ____exports.createRules(version, policy, state)
    forgetAllAddresses()
    return {
        version = version,
        policy = policy,
        placeOf = createRouter(policy),
        namesHosts = __TS__ArraySome(
            policy.routes,
            function(____, ____bindingPattern0)
                local hosts
                hosts = ____bindingPattern0.hosts
                return #hosts > 0
            end
        ),
        paths = __TS__New(PathTable, policy.paths),
        judge = createJudge(policy, state),
        pages = createPages(policy.pages),
        sessionPrefix = cookiePrefix(policy.cookies.session),
        userPrefix = cookiePrefix(policy.cookies.user)
    }
end
return ____exports
 end,
["check.reply"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local ____exports = {}
local ____language = require("core.language")
local preferredLanguage = ____language.preferredLanguage
local ____request = require("core.request")
local WANTS_PAGE = ____request.WANTS_PAGE
local ____headers = require("check.headers")
local ACCEPT_LANGUAGE = ____headers.ACCEPT_LANGUAGE
local CONTENT_LENGTH = ____headers.CONTENT_LENGTH
local cookieHeader = ____headers.cookieHeader
local headerValue = ____headers.headerValue
local sent = ____headers.sent
local TRANSFER_ENCODING = ____headers.TRANSFER_ENCODING
local ____incoming = require("check.incoming")
local incomingUrl = ____incoming.url
local ____slice = require("platform.slice")
local textOf = ____slice.textOf
local ____template = require("check.template")
local fill = ____template.fill
local HTML = "text/html; charset=utf-8"
local values = {reference = "", puzzle = "", nonce = ""}
local function respond(status, ____type, parts, length)
    if sent(CONTENT_LENGTH) + sent(TRANSFER_ENCODING) > 0 then
        ngx.req.discard_body()
    end
    ngx.status = status
    ngx.header["Content-Type"] = ____type
    ngx.header["Content-Length"] = length
    ngx.header["Cache-Control"] = "no-store"
    ngx.print(parts)
    ngx.exit(ngx.HTTP_OK)
end
function ____exports.sendScript()
    respond(200, "text/javascript", {BROWSER_SCRIPT}, #BROWSER_SCRIPT)
end
local function sameSiteLocation(url)
    return (__TS__StringStartsWith(url, "//") or __TS__StringStartsWith(url, "/\\") or (string.byte(url, 2) or 0 / 0) <= 32) and "/." .. url or url
end
function ____exports.refuse(request, ruling, rules, passes)
    local refusal = ruling.verdict
    local isChallenge = refusal == "challenge"
    local isSolvable = isChallenge and request.method == "GET"
    local ____isSolvable_0
    if isSolvable then
        ____isSolvable_0 = passes:redeem(
            cookieHeader(),
            request,
            rules.policy
        )
    else
        ____isSolvable_0 = nil
    end
    local cookies = ____isSolvable_0
    if cookies ~= nil then
        ngx.header["Set-Cookie"] = cookies
        ngx.header.Location = sameSiteLocation(textOf(incomingUrl))
        return respond(303, HTML, {}, 0)
    end
    ngx.header["Crawlbrake-Action"] = refusal
    ngx.header["Crawlbrake-Reference"] = ruling.reference
    if refusal == "throttle" then
        ngx.header["Retry-After"] = math.ceil((ruling["until"] - request.time) / 1000)
    end
    local isPage = bit.band(request.flags, WANTS_PAGE) ~= 0 and (isSolvable or not isChallenge)
    values.reference = ruling.reference
    if isPage and isChallenge then
        values.puzzle = passes:newChallenge(rules.policy, request.time)
        values.nonce = ngx.var.request_id or ""
    end
    local template = rules.pages[isPage and preferredLanguage(headerValue(ACCEPT_LANGUAGE)) or "json"][refusal]
    local status = refusal == "throttle" and 429 or 403
    respond(
        status,
        isPage and HTML or "application/json",
        template.parts,
        fill(template, values)
    )
end
return ____exports
 end,
["core.guard"] = function(...) 
local ____exports = {}
local GROUPS = 4
local TURN = 60000
local SAMPLED_FROM = 1.5
function ____exports.loadOf(connectionShare, bufferShare)
    return (math.max(connectionShare, 2 * bufferShare))
end
function ____exports.shedsAssets(load)
    return load > 1
end
function ____exports.shedsClient(load, client, time)
    local watched = math.max(
        1,
        math.floor(GROUPS * SAMPLED_FROM / load)
    )
    return (client + math.floor(time / TURN)) % GROUPS >= watched
end
return ____exports
 end,
["collect.sink"] = function(...) 
local ____exports = {}
return ____exports
 end,
["collect.outbox"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local __TS__ObjectAssign = ____lualib.__TS__ObjectAssign
local ____exports = {}
local cjson = require("cjson")
local ffi = require("ffi")
local ____batch = require("core.batch")
local LARGEST_REQUEST = ____batch.LARGEST_REQUEST
local ____crypto = require("platform.crypto")
local createSealer = ____crypto.createSealer
local randomHex = ____crypto.randomHex
local ____health = require("platform.health")
local counters = ____health.counters
local reportError = ____health.reportError
local safely = ____health.safely
local warn = ____health.warn
local ____native = require("platform.native")
local newBytes = ____native.newBytes
local ____nginx = require("platform.nginx")
local activeConnections = ____nginx.activeConnections
local hostName = ____nginx.hostName
local now = ____nginx.now
local sharedDict = ____nginx.sharedDict
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local FULL_BYTES = 256 * 1024
local FLUSH_SECONDS = 0.015
local HEARTBEAT_SECONDS = 1
local RETRY_AFTER = 500
local BATCHES_PER_TIMER = 200
local bytes = newBytes(FULL_BYTES + LARGEST_REQUEST)
local filled = ffi.new("struct { int length, requests; }")
____exports.Outbox = __TS__Class()
local Outbox = ____exports.Outbox
Outbox.name = "Outbox"
function Outbox.prototype.____constructor(self, settings, sink, syncStatus)
    self.settings = settings
    self.sink = sink
    self.syncStatus = syncStatus
    self.waitingBytes = 0
    self.waiting = {}
    self.oldest = 1
    self.sequence = 0
    self.isArmed = false
    self.isSending = false
    self.retryAt = 0
    self.sender = randomHex(16)
    self.state = sharedDict("state")
    self.flushSafely = function() return safely(function() return self:flush() end) end
    self.gateway = settings.name == "" and hostName() or settings.name
    self.sealer = createSealer(settings.keys.batch)
end
function Outbox.prototype.start(self)
    local function beat()
        return safely(function()
            if self.waitingBytes == 0 then
                self:seal()
            end
            self:flush()
        end)
    end
    ngx.timer.at(0, beat)
    ngx.timer.every(HEARTBEAT_SECONDS, beat)
end
function Outbox.prototype.add(self, record)
    if filled.length >= FULL_BYTES then
        self:seal()
    end
    ffi.copy(bytes + filled.length, record.buffer, record.length)
    filled.length = filled.length + record.length
    filled.requests = filled.requests + 1
    if not self.isArmed then
        self:arm(FLUSH_SECONDS)
    end
end
function Outbox.prototype.arm(self, seconds)
    local timer = ngx.timer.at(
        ngx.worker.exiting() and 0 or seconds,
        self.flushSafely
    )
    self.isArmed = timer ~= nil
end
function Outbox.prototype.seal(self)
    endTrace()
    local header = __TS__ObjectAssign(
        {
            gateway = self.gateway,
            sender = self.sender,
            sequence = self.sequence + 1,
            sentAt = now(),
            activeConnections = activeConnections(),
            counters = counters
        },
        self.syncStatus()
    )
    local batch = self.sealer(
        cjson.encode(header) .. "\n",
        bytes,
        filled.length
    )
    self.sequence = self.sequence + 1
    self.waiting[self.sequence] = {batch = batch, requests = filled.requests}
    self.waitingBytes = self.waitingBytes + #batch
    filled.length = 0
    filled.requests = 0
    while self.waitingBytes > self.settings.bufferBytes do
        counters.dropped = counters.dropped + self:removeOldest().requests
    end
end
function Outbox.prototype.removeOldest(self)
    local sealed = self.waiting[self.oldest]
    self.waiting[self.oldest] = nil
    self.oldest = self.oldest + 1
    self.waitingBytes = self.waitingBytes - #sealed.batch
    return sealed
end
function Outbox.prototype.flush(self)
    self.isArmed = false
    if self.isSending or now() < self.retryAt and not ngx.worker.exiting() then
        return
    end
    self.isSending = true
    local succeeded, outcome = pcall(function() return self:deliver() end)
    self.isSending = false
    if not succeeded then
        reportError(outcome)
    elseif outcome ~= nil then
        warn("cannot deliver batches", outcome)
    end
    if outcome ~= nil then
        self.retryAt = now() + RETRY_AFTER
    elseif self.waitingBytes > 0 then
        return self:arm(0)
    elseif filled.requests > 0 then
        local ____table_isArmed_0
        if self.isArmed then
            ____table_isArmed_0 = nil
        else
            ____table_isArmed_0 = self:arm(0)
        end
        return ____table_isArmed_0
    end
    if ngx.worker.exiting() then
        self.sink.close()
    end
end
function Outbox.prototype.deliver(self)
    if self.waitingBytes == 0 and filled.requests > 0 then
        self:seal()
    end
    do
        local sent = 0
        while sent < BATCHES_PER_TIMER and self.waitingBytes > 0 do
            local sequence = self.oldest
            local sealed = self.waiting[sequence]
            local turn = self.state:incr("turn", 1, 0)
            local failure = self.sink.send(sealed.batch, turn or sequence)
            if failure ~= nil then
                return failure
            end
            if sequence < self.oldest then
                counters.dropped = counters.dropped - sealed.requests
            else
                self:removeOldest()
            end
            sent = sent + 1
        end
    end
    return nil
end
return ____exports
 end,
["collect.collector"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local __TS__ObjectFromEntries = ____lualib.__TS__ObjectFromEntries
local __TS__StringIncludes = ____lualib.__TS__StringIncludes
local __TS__Class = ____lualib.__TS__Class
local ____exports = {}
local ____address = require("core.address")
local parseAddress = ____address.parseAddress
local ____batch = require("core.batch")
local MOST_BYTES = ____batch.MOST_BYTES
local VERDICTS = ____batch.VERDICTS
local ____guard = require("core.guard")
local loadOf = ____guard.loadOf
local shedsAssets = ____guard.shedsAssets
local shedsClient = ____guard.shedsClient
local ____request = require("core.request")
local ANSWERED_DOCUMENT = ____request.ANSWERED_DOCUMENT
local ASSETS_SHED = ____request.ASSETS_SHED
local isRefused = ____request.isRefused
local ____subject = require("core.subject")
local ipPart = ____subject.ipPart
local ____body = require("check.body")
local readBodyLate = ____body.readBodyLate
local ____health = require("platform.health")
local counters = ____health.counters
local ____nginx = require("platform.nginx")
local activeConnections = ____nginx.activeConnections
local native = ____nginx.native
local now = ____nginx.now
local ____variables = require("platform.variables")
local variableNamed = ____variables.variableNamed
local variableNumber = ____variables.variableNumber
local variableText = ____variables.variableText
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local ____record = require("collect.record")
local addressIn = ____record.addressIn
local headOf = ____record.headOf
local SHED_ECHO = 300000
local BYTES_SENT = variableNamed("body_bytes_sent")
local CONTENT_TYPE_SENT = variableNamed("sent_http_content_type")
local VERDICT_CODES = __TS__ObjectFromEntries(__TS__ArrayMap(
    VERDICTS,
    function(____, verdict, code) return {verdict, code} end
))
local function isDocument(contentType)
    return __TS__StringIncludes(contentType, "html") or __TS__StringIncludes(contentType, "json")
end
____exports.Collector = __TS__Class()
local Collector = ____exports.Collector
Collector.name = "Collector"
function Collector.prototype.____constructor(self, settings, outbox)
    self.settings = settings
    self.outbox = outbox
    self.load = 0
    self.flagsUntil = 0
end
function Collector.prototype.measureLoad(self)
    local ____self_settings_0 = self.settings
    local mostConnections = ____self_settings_0.mostConnections
    local bufferBytes = ____self_settings_0.bufferBytes
    self.load = loadOf(
        activeConnections() / mostConnections,
        self.outbox.waitingBytes / bufferBytes
    )
    if shedsAssets(self.load) then
        self.flagsUntil = now() + SHED_ECHO
    end
end
function Collector.prototype.finish(self, r, visit)
    local head = headOf(visit)
    head.time = now()
    head.status = native.get_resp_status(r)
    head.bytes = math.min(
        variableNumber(r, BYTES_SENT),
        MOST_BYTES
    )
    if visit.place.asset and isDocument(variableText(r, CONTENT_TYPE_SENT)) then
        head.flags = bit.bor(head.flags, ANSWERED_DOCUMENT)
    end
    if visit.awaitsBody and not isRefused(visit.verdict) then
        readBodyLate(r, visit)
    end
    self:collect(visit)
end
function Collector.prototype.abandon(self, visit)
    local head = headOf(visit)
    head.status = 0
    head.bytes = 0
    self:collect(visit)
end
function Collector.prototype.collect(self, visit)
    local head = headOf(visit)
    visit.pending = false
    local ____counters_1, ____visit_verdict_2 = counters, visit.verdict
    ____counters_1[____visit_verdict_2] = ____counters_1[____visit_verdict_2] + 1
    head.verdict = VERDICT_CODES[visit.verdict]
    if head.time < self.flagsUntil then
        head.flags = bit.bor(head.flags, ASSETS_SHED)
    end
    if shedsAssets(self.load) and self:sheds(visit) then
        counters.shed = counters.shed + 1
    else
        self.outbox:add(visit)
    end
end
function Collector.prototype.sheds(self, visit)
    local head = headOf(visit)
    if visit.place.asset and bit.band(head.flags, ANSWERED_DOCUMENT) == 0 then
        return true
    end
    endTrace()
    local address = parseAddress(addressIn(visit))
    local client = ngx.crc32_short(self.settings.keys.batch.hex .. (address == nil and "" or ipPart(address)))
    return shedsClient(self.load, client, head.time)
end
return ____exports
 end,
["collect.librdkafka"] = function(...) 
local ____exports = {}
local ffi = require("ffi")
local ____native = require("platform.native")
local bind = ____native.bind
____exports.PRODUCER = 0
____exports.ANY_PARTITION = -1
____exports.COPY_MESSAGE = 2
____exports.DELIVERY_EVENT = 1
____exports.ERROR_EVENT = 8
____exports.STATISTICS_EVENT = 64
local LIBRARY = "librdkafka.so.1"
local RTLD_NOW_NODELETE = 4098
function ____exports.loadLibrdkafka()
    local libc = bind({dlopen = "void *(const char *, int)"})
    if libc.dlopen(LIBRARY, RTLD_NOW_NODELETE) == nil then
        error("librdkafka is not installed: run `sudo apt install librdkafka1`")
    end
    return bind(
        {
            conf_new = "void *(void)",
            conf_set = "int (void *, const char *, const char *, void *, size_t)",
            conf_set_events = "void (void *, int)",
            conf_destroy = "void (void *)",
            new = "void *(int, void *, void *, size_t)",
            destroy = "void (void *)",
            topic_new = "void *(void *, const char *, void *)",
            topic_destroy = "void (void *)",
            produce = "int (void *, int32_t, int, const void *, size_t, void *, size_t, void *)",
            queue_get_main = "void *(void *)",
            queue_poll = "void *(void *, int)",
            queue_destroy = "void (void *)",
            event_type = "int (void *)",
            event_error_string = "const char *(void *)",
            event_stats = "const char *(void *)",
            event_message_next = "int *(void *)",
            event_destroy = "void (void *)",
            last_error = "int (void)",
            err2str = "const char *(int)"
        },
        "rd_kafka_",
        ffi.load(LIBRARY)
    )
end
return ____exports
 end,
["collect.kafka-sink"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ObjectAssign = ____lualib.__TS__ObjectAssign
local __TS__ObjectEntries = ____lualib.__TS__ObjectEntries
local __TS__ArrayEvery = ____lualib.__TS__ArrayEvery
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local __TS__ObjectKeys = ____lualib.__TS__ObjectKeys
local ____exports = {}
local cjson = require("cjson")
local ffi = require("ffi")
local ____native = require("platform.native")
local newBytes = ____native.newBytes
local ____librdkafka = require("collect.librdkafka")
local ANY_PARTITION = ____librdkafka.ANY_PARTITION
local COPY_MESSAGE = ____librdkafka.COPY_MESSAGE
local DELIVERY_EVENT = ____librdkafka.DELIVERY_EVENT
local ERROR_EVENT = ____librdkafka.ERROR_EVENT
local loadLibrdkafka = ____librdkafka.loadLibrdkafka
local PRODUCER = ____librdkafka.PRODUCER
local STATISTICS_EVENT = ____librdkafka.STATISTICS_EVENT
local ERROR_BYTES = 512
local POLL_SECONDS = 0.002
local PROPERTIES = {
    ["client.id"] = "crawlbrake-edge",
    ["linger.ms"] = "0",
    ["message.timeout.ms"] = "4000",
    ["reconnect.backoff.max.ms"] = "1000",
    ["socket.nagle.disable"] = "true",
    ["sticky.partitioning.linger.ms"] = "0",
    ["topic.metadata.refresh.interval.ms"] = "30000",
    ["allow.auto.create.topics"] = "false",
    ["statistics.interval.ms"] = "1000",
    log_level = "0"
}
local function openProducer(kafka, settings)
    local cause = newBytes(ERROR_BYTES)
    local conf = kafka.conf_new()
    kafka.conf_set_events(conf, DELIVERY_EVENT + ERROR_EVENT + STATISTICS_EVENT)
    local isConfigured = __TS__ArrayEvery(
        __TS__ObjectEntries(__TS__ObjectAssign({}, PROPERTIES, settings.properties)),
        function(____, ____bindingPattern0)
            local value
            local name
            name = ____bindingPattern0[1]
            value = ____bindingPattern0[2]
            return kafka.conf_set(
                conf,
                name,
                value,
                cause,
                ERROR_BYTES
            ) == 0
        end
    )
    local ____isConfigured_0
    if isConfigured then
        ____isConfigured_0 = kafka.new(PRODUCER, conf, cause, ERROR_BYTES)
    else
        ____isConfigured_0 = nil
    end
    local client = ____isConfigured_0
    if client == nil then
        kafka.conf_destroy(conf)
        error(ffi.string(cause))
    end
    local topic = kafka.topic_new(client, settings.topic, nil)
    if topic == nil then
        kafka.destroy(client)
        error("Kafka takes no topic named " .. settings.topic)
    end
    return {
        client = client,
        topic = topic,
        events = kafka.queue_get_main(client)
    }
end
function ____exports.createKafkaSink(settings)
    local close, library, producer, partitions
    function close()
        if library == nil or producer == nil then
            return
        end
        library.queue_destroy(producer.events)
        library.topic_destroy(producer.topic)
        library.destroy(producer.client)
        producer = nil
        partitions = 0
    end
    partitions = 0
    local lastTrouble = ""
    local usesScram = __TS__StringStartsWith(settings.properties["sasl.mechanism"] or "", "SCRAM")
    local hint = usesScram and ". SCRAM with Kafka 4 needs librdkafka 2.6.1 or later" or ""
    local function learnPartitions(json)
        local topic = cjson.decode(json).topics[settings.topic]
        if topic ~= nil then
            partitions = #__TS__ObjectKeys(topic.partitions) - 1
        end
    end
    local function awaitDelivery(kafka, events)
        local code
        while code == nil do
            do
                local event = kafka.queue_poll(events, 0)
                if event == nil then
                    ngx.sleep(POLL_SECONDS)
                    goto __continue10
                end
                local ____type = kafka.event_type(event)
                if ____type == DELIVERY_EVENT then
                    code = kafka.event_message_next(event)[0]
                elseif ____type == STATISTICS_EVENT then
                    learnPartitions(ffi.string(kafka.event_stats(event)))
                elseif ____type == ERROR_EVENT then
                    lastTrouble = (" (" .. ffi.string(kafka.event_error_string(event))) .. ")"
                end
                kafka.event_destroy(event)
            end
            ::__continue10::
        end
        return code
    end
    return {
        send = function(batch, turn)
            if library == nil then
                library = loadLibrdkafka()
            end
            if producer == nil then
                producer = openProducer(library, settings)
            end
            local partition = partitions > 0 and turn % partitions or ANY_PARTITION
            local isQueued = library.produce(
                producer.topic,
                partition,
                COPY_MESSAGE,
                batch,
                #batch,
                nil,
                0,
                nil
            ) == 0
            local code = isQueued and awaitDelivery(library, producer.events) or library.last_error()
            if code == 0 then
                return nil
            end
            local failure = (("Kafka: " .. ffi.string(library.err2str(code))) .. lastTrouble) .. hint
            if not isQueued then
                close()
            end
            return failure
        end,
        close = close
    }
end
return ____exports
 end,
["core.redis-keys"] = function(...) 
local ____exports = {}
____exports.DEFAULT_PREFIX = "crawlbrake"
____exports.BATCH_FIELD = "batch"
____exports.PAGE_FIELD = "page"
____exports.POLICY_FIELD = "policy"
function ____exports.feedKeys(prefix)
    local tag = prefix .. ":{feed}"
    return {stream = tag .. ":stream", expiries = tag .. ":expiries", policy = tag .. ":policy", epoch = tag .. ":epoch"}
end
function ____exports.batchStream(prefix, partition)
    return (prefix .. ":batches:") .. tostring(partition)
end
return ____exports
 end,
["redis.connection"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringSubstring = ____lualib.__TS__StringSubstring
local __TS__StringIncludes = ____lualib.__TS__StringIncludes
local __TS__ArrayFind = ____lualib.__TS__ArrayFind
local ____exports = {}
local ____address = require("core.address")
local parseAddress = ____address.parseAddress
local TIMEOUT = 2000
local function receive(socket)
    local line, failure = socket:receive()
    if line == nil then
        return {failure = failure}
    end
    local kind = __TS__StringSubstring(line, 0, 1)
    local rest = __TS__StringSubstring(line, 1)
    if kind == "+" then
        return {value = rest}
    end
    if kind == "-" then
        return {failure = rest, isReply = true}
    end
    local number = tonumber(rest)
    if number == nil then
        return {failure = "it does not speak Redis's protocol"}
    end
    if kind == ":" then
        return {value = number}
    end
    if number < 0 then
        return {value = false}
    end
    if kind == "$" then
        local bytes, cause = socket:receive(number)
        if bytes == nil then
            return {failure = cause}
        end
        local ____end, endCause = socket:receive(2)
        return ____end == nil and ({failure = endCause}) or ({value = bytes})
    end
    local values = {}
    do
        local index = 0
        while index < number do
            local item = receive(socket)
            if item.value == nil then
                return {failure = item.failure}
            end
            values[#values + 1] = item.value
            index = index + 1
        end
    end
    return {value = values}
end
local function exchange(socket, command)
    local parts = {("*" .. tostring(#command)) .. "\r\n"}
    for ____, word in ipairs(command) do
        parts[#parts + 1] = ("$" .. tostring(#word)) .. "\r\n"
        parts[#parts + 1] = word
        parts[#parts + 1] = "\r\n"
    end
    local sent, failure = socket:send(parts)
    return sent == nil and ({failure = failure}) or receive(socket)
end
local function bracketed(host)
    return __TS__StringIncludes(host, ":") and ("[" .. host) .. "]" or host
end
local function certifiedName(node, settings)
    return __TS__ArrayFind(
        {node.host, settings.nodes[1].host},
        function(____, host) return parseAddress(host) == nil end
    )
end
local function connect(socket, node, settings)
    local options = {pool = (("crawlbrake " .. node.host) .. " ") .. tostring(node.port)}
    local connected, failure = socket:connect(
        bracketed(node.host),
        node.port,
        options
    )
    if connected == nil and __TS__StringIncludes(failure, "resolve") and node.address ~= node.host then
        connected, failure = socket:connect(
            bracketed(node.address),
            node.port,
            options
        )
    end
    if connected == nil then
        return failure
    end
    if socket:getreusedtimes() > 0 then
        return nil
    end
    if settings.tls then
        local secured, cause = socket:sslhandshake(
            false,
            certifiedName(node, settings),
            true
        )
        if secured == nil then
            return "TLS: " .. cause
        end
    end
    local ____settings_0 = settings
    local username = ____settings_0.username
    local password = ____settings_0.password
    local database = ____settings_0.database
    if username ~= "" or password ~= "" then
        failure = exchange(socket, username == "" and ({"AUTH", password}) or ({"AUTH", username, password})).failure or ""
        if failure ~= "" then
            return failure
        end
    end
    local ____temp_1
    if database == 0 then
        ____temp_1 = nil
    else
        ____temp_1 = exchange(
            socket,
            {
                "SELECT",
                tostring(database)
            }
        ).failure
    end
    return ____temp_1
end
function ____exports.runOn(node, settings, commands)
    local socket = ngx.socket.tcp()
    socket:settimeout(TIMEOUT)
    local answer = {failure = connect(socket, node, settings)}
    for ____, command in ipairs(commands) do
        if answer.failure == nil then
            answer = exchange(socket, command)
        end
    end
    if answer.failure == nil or answer.isReply == true then
        socket:setkeepalive()
    else
        socket:close()
    end
    return answer
end
return ____exports
 end,
["redis.client"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ObjectAssign = ____lualib.__TS__ObjectAssign
local __TS__Class = ____lualib.__TS__Class
local __TS__Number = ____lualib.__TS__Number
local __TS__ArraySome = ____lualib.__TS__ArraySome
local __TS__ArraySlice = ____lualib.__TS__ArraySlice
local ____exports = {}
local ____connection = require("redis.connection")
local runOn = ____connection.runOn
local MOST_REDIRECTIONS = 3
local function nodeAt(host, port, asked)
    return (host == false or host == "") and __TS__ObjectAssign({}, asked, {port = port}) or ({host = host, port = port, address = host})
end
____exports.RedisClient = __TS__Class()
local RedisClient = ____exports.RedisClient
RedisClient.name = "RedisClient"
function RedisClient.prototype.____constructor(self, settings)
    self.settings = settings
    self.turn = 0
    self.knowsCluster = false
    self.homes = {}
    self.nodes = settings.nodes
end
function RedisClient.prototype.call(self, key, command)
    local node = self.homes[key] or self.nodes[self.turn % #self.nodes + 1]
    local answer = runOn(node, self.settings, {command})
    do
        local count = 0
        while count < MOST_REDIRECTIONS and answer.isReply == true do
            local kind, host, port = string.match(answer.failure, "^(%u+) %d+ (.*):(%d+)$")
            if kind ~= "MOVED" and kind ~= "ASK" then
                break
            end
            node = nodeAt(
                host,
                __TS__Number(port),
                node
            )
            if kind == "MOVED" then
                self.homes[key] = node
                self.knowsCluster = false
            end
            answer = runOn(node, self.settings, kind == "ASK" and ({{"ASKING"}, command}) or ({command}))
            count = count + 1
        end
    end
    if answer.failure ~= nil then
        self.homes[key] = nil
        self.turn = self.turn + 1
        return {failure = (((("Redis at " .. node.host) .. ":") .. tostring(node.port)) .. ": ") .. answer.failure}
    end
    if not self.knowsCluster then
        self:learnNodes(node)
    end
    return answer
end
function RedisClient.prototype.learnNodes(self, asked)
    self.knowsCluster = true
    local ranges = runOn(asked, self.settings, {{"CLUSTER", "SLOTS"}}).value
    local nodes = {unpack(self.settings.nodes)}
    for ____, ____value in ipairs(ranges or ({})) do
        local holders = __TS__ArraySlice(____value, 2)
        for ____, ____value in ipairs(holders) do
            local host = ____value[1]
            local port = ____value[2]
            local node = nodeAt(host, port, asked)
            if not __TS__ArraySome(
                nodes,
                function(____, known) return known.address == node.address and known.port == port end
            ) then
                nodes[#nodes + 1] = node
            end
        end
    end
    self.nodes = nodes
end
return ____exports
 end,
["collect.redis-sink"] = function(...) 
local ____exports = {}
local ____redis_2Dkeys = require("core.redis-keys")
local BATCH_FIELD = ____redis_2Dkeys.BATCH_FIELD
local batchStream = ____redis_2Dkeys.batchStream
function ____exports.createRedisSink(redis, settings)
    return {
        send = function(batch, turn)
            local stream = batchStream(settings.prefix, turn % settings.partitions)
            local command = {
                "XADD",
                stream,
                "MAXLEN",
                "~",
                tostring(settings.streamLength),
                "*",
                BATCH_FIELD,
                batch
            }
            return redis:call(stream, command).failure
        end,
        close = function()
        end
    }
end
return ____exports
 end,
["sync.feed-reader"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local __TS__SparseArrayNew = ____lualib.__TS__SparseArrayNew
local __TS__SparseArrayPush = ____lualib.__TS__SparseArrayPush
local __TS__SparseArraySpread = ____lualib.__TS__SparseArraySpread
local __TS__ArrayMap = ____lualib.__TS__ArrayMap
local ____exports = {}
local ____feed = require("core.feed")
local PAGE_MARK = ____feed.PAGE_MARK
local POLICY_MARK = ____feed.POLICY_MARK
local ____redis_2Dkeys = require("core.redis-keys")
local feedKeys = ____redis_2Dkeys.feedKeys
local PAGE_FIELD = ____redis_2Dkeys.PAGE_FIELD
local POLICY_FIELD = ____redis_2Dkeys.POLICY_FIELD
local ____signed = require("core.signed")
local verifyMessage = ____signed.verifyMessage
local ____crypto = require("platform.crypto")
local createSigners = ____crypto.createSigners
local ____health = require("platform.health")
local counters = ____health.counters
local safely = ____health.safely
local warn = ____health.warn
local ENTRIES_AT_ONCE = 64
local BLOCK_MILLISECONDS = "400"
local LINES_AT_ONCE = 2000
local START = "0-0"
____exports.FeedReader = __TS__Class()
local FeedReader = ____exports.FeedReader
FeedReader.name = "FeedReader"
function FeedReader.prototype.____constructor(self, redis, store, settings)
    self.redis = redis
    self.store = store
    self.epoch = ""
    self.cursor = START
    self.isInDoubt = true
    self.needsPolicy = true
    self.keys = feedKeys(settings.redis.prefix)
    self.signers = createSigners(settings.keys.feed)
end
function FeedReader.prototype.resume(self)
    local epoch, cursor = string.match(
        self.store:cursor(self:cursorName()) or "",
        "^(.*) (%S+)$"
    )
    self.epoch = epoch or ""
    self.cursor = cursor or START
    self.isInDoubt = true
    self.needsPolicy = true
end
function FeedReader.prototype.step(self, mayWait)
    local ____table_isInDoubt_0
    if self.isInDoubt then
        ____table_isInDoubt_0 = self:readEpoch()
    else
        ____table_isInDoubt_0 = nil
    end
    local failure = ____table_isInDoubt_0 or self:readPolicy()
    if failure ~= nil then
        return {failure = failure, isAtEnd = false}
    end
    local wait = mayWait and ({"BLOCK", BLOCK_MILLISECONDS}) or ({})
    local ____self_call_2 = self.call
    local ____array_1 = __TS__SparseArrayNew(
        "XREAD",
        "COUNT",
        tostring(ENTRIES_AT_ONCE),
        unpack(wait)
    )
    __TS__SparseArrayPush(____array_1, "STREAMS", self.keys.stream, self.cursor)
    local answer = ____self_call_2(
        self,
        {__TS__SparseArraySpread(____array_1)}
    )
    local streams = answer.value
    local entries = (streams == nil or streams == false) and ({}) or streams[1][2]
    self.isInDoubt = #entries == 0
    self:apply(entries)
    return {failure = answer.failure, isAtEnd = #entries < ENTRIES_AT_ONCE}
end
function FeedReader.prototype.cursorName(self)
    return "cursor " .. table.concat(
        __TS__ArrayMap(
            self.signers,
            function(____, signer) return signer.id end
        ),
        " "
    )
end
function FeedReader.prototype.call(self, command)
    return self.redis:call(self.keys.stream, command)
end
function FeedReader.prototype.readEpoch(self)
    local ____temp_3 = self:call({"GET", self.keys.epoch})
    local value = ____temp_3.value
    local failure = ____temp_3.failure
    if failure ~= nil then
        return failure
    end
    local epoch = value == false and "" or value
    if epoch ~= self.epoch then
        self.epoch = epoch
        self.cursor = START
        self.needsPolicy = true
    end
    return nil
end
function FeedReader.prototype.readPolicy(self)
    if not self.needsPolicy then
        return nil
    end
    local ____temp_4 = self:call({"SMEMBERS", self.keys.policy})
    local value = ____temp_4.value
    local failure = ____temp_4.failure
    if failure ~= nil then
        return failure
    end
    self.needsPolicy = false
    for ____, message in ipairs(value) do
        local json = self:verify(POLICY_MARK, message)
        if json ~= nil then
            safely(function() return self.store:offerPolicy(json) end)
        end
    end
    return nil
end
function FeedReader.prototype.apply(self, entries)
    local lines = 0
    for ____, ____value in ipairs(entries) do
        local id = ____value[1]
        local field = ____value[2][1]
        local message = ____value[2][2]
        do
            if field == POLICY_FIELD then
                self.needsPolicy = true
            else
                local page = self:verify(PAGE_MARK, field == PAGE_FIELD and message or "")
                if page ~= nil then
                    safely(function()
                        lines = lines + self.store:applyPage(page)
                        return lines
                    end)
                end
            end
            self.cursor = id
            self.store:setCursor(
                self:cursorName(),
                (self.epoch .. " ") .. id
            )
            if lines < LINES_AT_ONCE then
                goto __continue20
            end
            lines = 0
            ngx.sleep(0.001)
        end
        ::__continue20::
    end
end
function FeedReader.prototype.verify(self, mark, message)
    local text = verifyMessage(mark, message, self.signers)
    if text == nil then
        counters.badFeedEntries = counters.badFeedEntries + 1
        warn("skipped an entry of the feed", "it is damaged, or signed with a key that this gateway lacks")
    end
    return text
end
return ____exports
 end,
["sync.follower"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local ____exports = {}
local ____crypto = require("platform.crypto")
local randomHex = ____crypto.randomHex
local ____health = require("platform.health")
local safely = ____health.safely
local warn = ____health.warn
local ____nginx = require("platform.nginx")
local sharedDict = ____nginx.sharedDict
local LEASE_SECONDS = 1
local IN_SYNC_SECONDS = 3
local RETRY_SECONDS = 0.4
local FIRST_READING_SECONDS = 0.25
local STEPS_PER_TIMER = 500
____exports.Follower = __TS__Class()
local Follower = ____exports.Follower
Follower.name = "Follower"
function Follower.prototype.____constructor(self, reader)
    self.reader = reader
    self.state = sharedDict("state")
    self.name = randomHex(16)
    self.isFollowing = false
    self.isAtEnd = false
    self.followSafely = function()
        if self.isFollowing then
            return
        end
        self.isFollowing = true
        safely(function() return self:follow() end)
        self.isFollowing = false
    end
end
function Follower.prototype.volunteer(self)
    if self.isFollowing or ngx.worker.exiting() or not (self.state:add("lease", self.name, LEASE_SECONDS)) then
        return false
    end
    self.reader:resume()
    self.isAtEnd = false
    ngx.timer.at(0, self.followSafely)
    return true
end
function Follower.prototype.start(self)
    if self:volunteer() then
        self.state:set("first reading", true, FIRST_READING_SECONDS)
    end
end
function Follower.prototype.isAtFirstReading(self)
    return self.state:get("first reading") ~= nil
end
function Follower.prototype.isInSync(self)
    return self.state:get("in sync") ~= nil
end
function Follower.prototype.renewLease(self)
    local ____temp_0 = self.state:get("lease")
    if ____temp_0 == nil then
        ____temp_0 = self.name
    end
    if ____temp_0 ~= self.name then
        return false
    end
    local isLeaving = ngx.worker.exiting()
    if isLeaving then
        self.state:delete("lease")
    else
        self.state:set("lease", self.name, LEASE_SECONDS)
    end
    return not isLeaving
end
function Follower.prototype.follow(self)
    do
        local steps = 0
        while steps < STEPS_PER_TIMER do
            do
                if not self:renewLease() then
                    return
                end
                local ____temp_1 = self.reader:step(self.isAtEnd)
                local failure = ____temp_1.failure
                local isAtEnd = ____temp_1.isAtEnd
                self.isAtEnd = isAtEnd and failure == nil
                if self.isAtEnd then
                    self.state:set("in sync", true, IN_SYNC_SECONDS)
                end
                if self.isAtEnd or failure ~= nil then
                    self.state:delete("first reading")
                end
                if failure == nil then
                    goto __continue18
                end
                warn("cannot read the decision feed", failure)
                ngx.sleep(RETRY_SECONDS)
            end
            ::__continue18::
            steps = steps + 1
        end
    end
    ngx.timer.at(0, self.followSafely)
end
return ____exports
 end,
["worker"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__Class = ____lualib.__TS__Class
local __TS__New = ____lualib.__TS__New
local ____exports = {}
local ____passes = require("challenge.passes")
local Passes = ____passes.Passes
local ____rules = require("check.rules")
local createRules = ____rules.createRules
local NO_POLICY = ____rules.NO_POLICY
local ____collector = require("collect.collector")
local Collector = ____collector.Collector
local ____kafka_2Dsink = require("collect.kafka-sink")
local createKafkaSink = ____kafka_2Dsink.createKafkaSink
local ____outbox = require("collect.outbox")
local Outbox = ____outbox.Outbox
local ____redis_2Dsink = require("collect.redis-sink")
local createRedisSink = ____redis_2Dsink.createRedisSink
local ____visits = require("collect.visits")
local Visits = ____visits.Visits
local ____health = require("platform.health")
local safely = ____health.safely
local ____nginx = require("platform.nginx")
local now = ____nginx.now
local ____client = require("redis.client")
local RedisClient = ____client.RedisClient
local ____feed_2Dreader = require("sync.feed-reader")
local FeedReader = ____feed_2Dreader.FeedReader
local ____follower = require("sync.follower")
local Follower = ____follower.Follower
local ____store = require("sync.store")
local Store = ____store.Store
local ____worker_2Dstate = require("sync.worker-state")
local createWorkerState = ____worker_2Dstate.createWorkerState
local TICK_SECONDS = 0.1
local SWEEP_SECONDS = 10
____exports.Worker = __TS__Class()
local Worker = ____exports.Worker
Worker.name = "Worker"
function Worker.prototype.____constructor(self, settings, options)
    self.store = __TS__New(Store)
    self.visits = __TS__New(
        Visits,
        function(visit) return self.collector:abandon(visit) end
    )
    self.policyTime = -1
    self.isNew = true
    self.readsChunkedBodies = options.readsChunkedBodies == true
    local redis = __TS__New(RedisClient, settings.redis)
    local sink = settings.kafka == nil and createRedisSink(redis, settings.redis) or createKafkaSink(settings.kafka)
    self.state = createWorkerState(self.store, settings.keys.subject)
    self.rules = createRules(0, NO_POLICY, self.state)
    self.passes = __TS__New(Passes, settings.keys.pass)
    self.follower = __TS__New(
        Follower,
        __TS__New(FeedReader, redis, self.store, settings)
    )
    self.outbox = __TS__New(
        Outbox,
        settings,
        sink,
        function() return {
            policyVersion = self.rules.version,
            inSync = self.follower:isInSync(),
            decisionsFullness = self.store:fullness()
        } end
    )
    self.collector = __TS__New(Collector, settings, self.outbox)
end
function Worker.prototype.start(self)
    self.follower:start()
    self.outbox:start()
    ngx.timer.every(
        TICK_SECONDS,
        function() return safely(function() return self:tick() end) end
    )
    ngx.timer.every(
        SWEEP_SECONDS,
        function() return safely(function() return self.visits:sweep(now()) end) end
    )
    self:tick()
end
function Worker.prototype.awaitFirstReading(self)
    while self.follower:isAtFirstReading() do
        ngx.sleep(0.002)
    end
    self.isNew = false
    self:tick()
end
function Worker.prototype.tick(self)
    self.follower:volunteer()
    self.collector:measureLoad()
    local policyTime = self.store:policyTime()
    if policyTime == self.policyTime then
        return
    end
    self.policyTime = policyTime
    local ____temp_0 = self.store:policy()
    local version = ____temp_0.version
    local edge = ____temp_0.edge
    self.rules = createRules(version, edge, self.state)
end
return ____exports
 end,
["phases"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__StringReplace = ____lualib.__TS__StringReplace
local ____exports = {}
local ____resty_2Ecore_2Ebase = require("resty.core.base")
local get_request = ____resty_2Ecore_2Ebase.get_request
local ____body = require("check.body")
local readBodyEarly = ____body.readBodyEarly
local ____cookies = require("check.cookies")
local findCookie = ____cookies.findCookie
local ____headers = require("check.headers")
local cookieHeader = ____headers.cookieHeader
local findHeaders = ____headers.findHeaders
local listHeaders = ____headers.listHeaders
local sent = ____headers.sent
local TAG = ____headers.TAG
local TAG_HEADER = ____headers.TAG_HEADER
local ____incoming = require("check.incoming")
local host = ____incoming.host
local method = ____incoming.method
local readFlags = ____incoming.readFlags
local readTraits = ____incoming.readTraits
local readVariables = ____incoming.readVariables
local session = ____incoming.session
local url = ____incoming.url
local user = ____incoming.user
local ____pages = require("check.pages")
local SCRIPT_QUERY = ____pages.SCRIPT_QUERY
local ____reply = require("check.reply")
local refuse = ____reply.refuse
local sendScript = ____reply.sendScript
local ____record = require("collect.record")
local headOf = ____record.headOf
local writeStrings = ____record.writeStrings
local ____visits = require("collect.visits")
local newVisit = ____visits.newVisit
local ____classify = require("core.classify")
local UNROUTED = ____classify.UNROUTED
local ____gate = require("core.gate")
local ROBOTS_PATH = ____gate.ROBOTS_PATH
local ____request = require("core.request")
local emptyRequest = ____request.emptyRequest
local ____health = require("platform.health")
local counters = ____health.counters
local ____nginx = require("platform.nginx")
local native = ____nginx.native
local now = ____nginx.now
local ____slice = require("platform.slice")
local endsWith = ____slice.endsWith
local textOf = ____slice.textOf
local ____steps = require("platform.steps")
local endTrace = ____steps.endTrace
local sequence = ____steps.sequence
function ____exports.createPhases(worker)
    local isCheckedEarly
    function isCheckedEarly(r)
        return native.is_subrequest(r) ~= 0 or worker.visits:find(r) ~= nil
    end
    local request = emptyRequest()
    local visit = newVisit()
    local unchecked = newVisit()
    local checksEarly = false
    local function open(r, opened)
        visit = opened
        readVariables(r)
        listHeaders(r)
        request.time = now()
    end
    local function openEarly()
        local r = get_request()
        checksEarly = true
        if native.req_is_internal(r) ~= 0 and isCheckedEarly(r) then
            return false
        end
        if worker.isNew then
            worker:awaitFirstReading()
        end
        open(
            r,
            worker.visits:open(r)
        )
        return true
    end
    local function openLate()
        local r = get_request()
        if ngx.var.crawlbrake_verdict ~= "" or checksEarly and isCheckedEarly(r) then
            return false
        end
        ngx.var.crawlbrake_verdict = "pass"
        if worker.isNew then
            worker:awaitFirstReading()
        end
        open(
            r,
            native.is_subrequest(r) == 0 and worker.visits:open(r) or newVisit()
        )
        return true
    end
    local function readCookies()
        local cookies = cookieHeader()
        findCookie(cookies, worker.rules.sessionPrefix, session)
        findCookie(cookies, worker.rules.userPrefix, user)
        request.pass = worker.passes:idIn(cookies, request.time)
    end
    local function record()
        request.traits = readTraits(get_request())
        request.flags = readFlags()
        writeStrings(visit, request.pass)
        local head = headOf(visit)
        head.time = request.time
        head.traits = request.traits
        head.flags = request.flags
        visit.verdict = "pass"
    end
    local function route()
        findHeaders()
        local rules = worker.rules
        local matches = rules.paths:lookUp(url)
        request.url = (matches == nil or url.length == #ROBOTS_PATH) and textOf(url) or ""
        request.method = textOf(method)
        if rules.namesHosts then
            request.host = textOf(host)
        end
        if matches == nil then
            endTrace()
        end
        local place = rules.placeOf(
            matches or rules.paths:match(request.url),
            request
        )
        visit.place = place
        visit.awaitsBody = place.route ~= UNROUTED and rules.policy.routes[place.route + 1].needsBody
        visit.pending = not place.ignored and url.length > 0
    end
    local function identify()
        record()
        if endsWith(url, SCRIPT_QUERY) then
            visit.pending = false
            sendScript()
        end
        worker.state.catchUp(request.time)
        worker.rules.judge.identify()
    end
    local function enforce()
        local own = visit
        local ruling = worker.rules.judge.rule(request, own.place)
        headOf(own).flags = request.flags
        own.verdict = ruling.verdict
        if ruling.verdict ~= "pass" then
            ngx.var.crawlbrake_verdict = ruling.verdict
        end
        if sent(TAG) == 1 then
            ngx.req.clear_header(TAG_HEADER)
            ngx.req.clear_header(__TS__StringReplace(TAG_HEADER, "-", "_"))
        end
        if ruling.verdict == "tag" then
            ngx.req.set_header(TAG_HEADER, ruling.reference)
        elseif ruling.verdict ~= "pass" then
            refuse(request, ruling, worker.rules, worker.passes)
        end
        if own.awaitsBody then
            readBodyEarly(
                get_request(),
                own,
                worker.readsChunkedBodies
            )
        end
    end
    local function close()
        local r = get_request()
        if native.is_subrequest(r) ~= 0 then
            return false
        end
        local checked = worker.visits:find(r)
        if checked == nil then
            open(r, unchecked)
            return true
        end
        checked.began = 0
        if checked.pending then
            worker.collector:finish(r, checked)
        end
        return false
    end
    local function finishUnchecked()
        record()
        local verdict = ngx.var.crawlbrake_verdict or ""
        if verdict ~= "" then
            visit.verdict = verdict
        elseif checksEarly and native.get_resp_status(get_request()) < 400 then
            counters.unchecked = counters.unchecked + 1
        end
        if visit.pending then
            worker.collector:finish(
                get_request(),
                visit
            )
        end
    end
    return {
        check = sequence({
            openEarly,
            route,
            readCookies,
            identify,
            enforce
        }),
        checkOnce = sequence({
            openLate,
            route,
            readCookies,
            identify,
            enforce
        }),
        collect = sequence({close, route, readCookies, finishUnchecked})
    }
end
return ____exports
 end,
["handlers"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__New = ____lualib.__TS__New
local __TS__ObjectAssign = ____lualib.__TS__ObjectAssign
local ____exports = {}
local cjson = require("cjson")
local ____settings = require("core.settings")
local SETTINGS_FORMAT = ____settings.SETTINGS_FORMAT
local ____phases = require("phases")
local createPhases = ____phases.createPhases
local ____health = require("platform.health")
local safely = ____health.safely
local ____worker = require("worker")
local Worker = ____worker.Worker
local configured
local isStarted = false
local function includedSettings(firstPiece)
    local piece = ngx.var["crawlbrake_keys" .. tostring(firstPiece)]
    return piece == nil and "" or piece .. includedSettings(firstPiece + 1)
end
local function readSettings()
    local encoded = configured or includedSettings(0)
    if encoded == "" then
        error("include crawlbrake-base.conf in the http block")
    end
    local settings = cjson.decode(ngx.decode_base64(encoded) or "")
    if settings.format ~= SETTINGS_FORMAT then
        error("the included files are of another version: run `crawlbrake init`")
    end
    return settings
end
local function startWorker(options)
    safely(function()
        local worker = __TS__New(
            Worker,
            readSettings(),
            options
        )
        __TS__ObjectAssign(
            ____exports.handlers,
            createPhases(worker)
        )
        isStarted = true
        worker:start()
    end)
    return isStarted
end
local function startingFirst(phase)
    return function()
        if isStarted or startWorker({}) then
            ____exports.handlers[phase]()
        end
    end
end
____exports.handlers = {
    configure = function(settings)
        configured = settings
    end,
    start = function(options)
        if not isStarted and configured ~= nil then
            startWorker(options or ({}))
        end
    end,
    check = startingFirst("check"),
    checkOnce = startingFirst("checkOnce"),
    collect = startingFirst("collect")
}
return ____exports
 end,
["main"] = function(...) 
local ____lualib = require("lualib_bundle")
local __TS__ObjectAssign = ____lualib.__TS__ObjectAssign
local __TS__StringStartsWith = ____lualib.__TS__StringStartsWith
local ____exports = {}
local gate, edge
function gate()
    edge.checkOnce()
    local next = ngx.var.crawlbrake_next or ""
    if next == "" then
        ngx.exit(204)
    else
        ngx.exec((__TS__StringStartsWith(next, "@") or __TS__StringStartsWith(next, "/")) and next or "@" .. next)
    end
end
local function nothing()
end
local function loadHandlers()
    local loaded, outcome = pcall(function() return require("handlers") end)
    if loaded then
        return outcome.handlers
    end
    ngx.log(ngx.ERR, "crawlbrake: error: not loaded, so nothing is checked. Is lua-cjson installed? ", outcome)
    return {
        configure = nothing,
        start = nothing,
        check = nothing,
        checkOnce = nothing,
        collect = nothing
    }
end
edge = __TS__ObjectAssign(
    loadHandlers(),
    {gate = gate}
)
_G.package.loaded.crawlbrake = edge
return ____exports
 end,
}
local ____entry = require("main", ...)
return ____entry
