#include "ludolab/core/options.hpp"

#include "ludolab/core/notation.hpp"
#include "ludolab/core/spec.hpp"
#include "ludolab/util/text.hpp"

#include "support/matchers.hpp"
#include "support/properties.hpp"

namespace ludolab::test {
namespace {

Options example() {
  return {"thing",
          {Option::integer("size", {5, 16}, 8, ""), Option::real("c", {0, 2}, 0.5, ""),
           Option::flag("pool", false, ""), Option::choice("goal", {"all", "filled"}, "all", ""),
           Option::duration("time", ""), Option::text("name", {}, "")}};
}

TEST(Options, ReadAnySpellingAndWriteOne) {
  Options options = example();
  options.set("GOAL", " Filled");
  options.set("size", "+010");
  options.set("time", "1.5 s");
  options.set("pool", "off");
  EXPECT_EQ(options.integer("size"), 10);
  EXPECT_DOUBLE_EQ(options.duration("time").count(), 1.5);
  EXPECT_EQ(options.short_spec(), "thing:size=10,goal=filled,time=1500ms");
  EXPECT_EQ(options.full_spec(), "thing:size=10,c=0.5,pool=false,goal=filled,time=1500ms");
}

TEST(Options, NameWhatIsWrongAndWhatIsNear) {
  const auto setting = [](const char* name, const char* value) {
    return [=] { example().set(name, value); };
  };
  EXPECT_THAT(setting("sise", "5"), refuses("did you mean 'size'"));
  EXPECT_THAT(setting("goal", "filed"), refuses("did you mean 'filled'"));
  EXPECT_THAT(setting("size", "17"), refuses("5 to 16"));
  EXPECT_THAT(setting("size", "99999999999999999999"), refuses("5 to 16"));
  EXPECT_THAT(setting("size", "6.5"), refuses("whole number"));
  EXPECT_THAT(setting("c", "nan"), refuses("'nan'"));
  EXPECT_THAT(setting("time", "50"), refuses("unit"));
  EXPECT_THAT(setting("time", "-1s"), refuses("'-1s'"));
  EXPECT_THAT(setting("name", "a\x1b[2J"), refuses("'a\\x1b[2J'"));
}

TEST(Spec, EscapesNamesLikeValues) {
  const std::string text = R"(uci:option.a\,b\\=c\,d)";
  EXPECT_EQ(Spec::parse(text).settings.at(0).name, R"(option.a,b\)");
  EXPECT_EQ(Spec::parse(text).text(), text);
}

TEST(Spec, AnyValueSurvivesItsText) {
  expect_property([] {
    const auto value = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a,\\=: ")));
    const Spec read = Spec::parse(Spec{"kind", {{"name", value}, {"next", "1"}}}.text());
    return read.settings.size() == 2 && read.settings.front().value == value;
  });
}

TEST(Text, QuotesAreAlwaysPrintable) {
  expect_property([](const std::string& bytes) { return is_printable(quote(bytes)); });
  EXPECT_EQ(quote("Tâb 象棋"), "'Tâb 象棋'");
  EXPECT_LT(quote(std::string(100'000, 'x')).size(), 300);
}

TEST(Notation, ColumnsGoOnAfterZ) {
  EXPECT_EQ(point_text({25, 0}), "z1");
  EXPECT_EQ(point_text({28, 15}), "ac16");
  EXPECT_EQ(parse_point("AC16"), (Point{28, 15}));
  for (const char* wrong : {"", "a", "1", "a0", "a1x", "a-1", "aaa1", "a99999999999"}) {
    EXPECT_EQ(parse_point(wrong), std::nullopt) << wrong;
  }
}

}  // namespace
}  // namespace ludolab::test
