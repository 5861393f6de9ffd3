#include "ludolab/records/tags.hpp"

#include <algorithm>
#include <cctype>

#include "ludolab/util/text.hpp"

namespace ludolab::records {
namespace {

template <class Item, class Key, class Value>
std::string_view look_up(std::span<const Item> items, std::string_view name, Key Item::*key,
                         Value Item::*value) {
  for (const Item& item : items) {
    if (equal_ignoring_case(item.*key, name)) {
      return item.*value;
    }
  }
  return "";
}

}  // namespace

std::string_view tag_value(std::span<const Tag> tags, std::string_view name) {
  return look_up(tags, name, &Tag::name, &Tag::value);
}

std::string_view tag_for_alias(std::span<const TagAlias> aliases, std::string_view alias) {
  return look_up(aliases, alias, &TagAlias::alias, &TagAlias::tag);
}

std::string_view alias_for_tag(std::span<const TagAlias> aliases, std::string_view tag) {
  return look_up(aliases, tag, &TagAlias::tag, &TagAlias::alias);
}

std::string symbol_for_tag(std::string_view name) {
  std::string symbol(name);
  std::ranges::replace_if(
      symbol, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; }, '_');
  return symbol;
}

}  // namespace ludolab::records
