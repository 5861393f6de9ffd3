#include "ludolab/lab/report/page.hpp"

#include "ludolab/lab/report/assets.hpp"

namespace ludolab::lab {

std::string page(std::string_view title, std::string_view facts, const LoggedRun& first,
                 const Markup& cards) {
  const auto own_file = [](std::string_view path) {
    return Markup::trusted(std::string(report_asset(path)));
  };
  const bool has_viewer = cards.text().find("id='viewer'") != std::string::npos;
  return markup(
             "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
             "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
             "<meta http-equiv='Content-Security-Policy' "
             "content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
             "img-src data:\">\n"
             "<link rel='icon' href='data:,'><title>{0}</title>\n<style>\n{1}</style></head>\n"
             "<body><header><h1>{0}</h1><p>{2} · seed {3} · begun {4} · ludolab "
             "{5}</p><p><code>{6}</code></p>{7}</header>\n"
             "<main>\n{8}</main>\n{9}</body></html>\n",
             title, own_file("lab/report/style.css"), facts, first.settings.seed, first.started,
             first.version, first.command,
             first.notes.empty() ? Markup()
                                 : markup("<p>Resumed with changes: {}</p>", first.notes),
             cards,
             has_viewer ? markup("<script>\n{}</script>\n", own_file("lab/report/viewer.js"))
                        : Markup())
      .text();
}

}  // namespace ludolab::lab
