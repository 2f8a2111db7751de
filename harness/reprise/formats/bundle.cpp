#include <reprise/formats/bundle.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/format.hpp>
#include <reprise/formats/framing.hpp>
#include <reprise/json/parse.hpp>
#include <reprise/save/save_file.hpp>
#include <reprise/state/from_json.hpp>
#include <reprise/state/to_json.hpp>

namespace reprise {
namespace {

BundleHeader read_bundle_header(JsonView line) {
  expect_format(line, "bundle", BundleHeader{}.reprise_bundle);
  return from_json<BundleHeader>(line);
}

void read_bundled_log(Bundle& bundle, std::string_view file) {
  const std::string& save = bundle.header.save;
  if (!save.empty()) {
    bundle.first_tick =
        decode_save(StoredText::borrowing(save), formatted("{} (its save)", file)).tick;
  }
  parse_log(
      bundle.header.log, formatted("{} (its log)", file),
      [&](const LogHeader& header, JsonView line) {
        if (header.sim != bundle.trace.header.sim) line["sim"].fail("not the bundle's simulation");
        if (header.save.empty() != save.empty()) line.fail("its start is not the bundle's");
        bundle.log = header;
      },
      [&](std::uint64_t tick, JsonView input) { bundle.inputs.push_back({tick, input.json()}); });
}

}  // namespace

std::string to_line(const BundleHeader& header) { return framed_line(to_json(header)); }

Bundle parse_bundle(const JsonText& text) {
  const std::string& file = text.file;
  JsonReader reader(text, JsonSyntax::one_each_line);
  Bundle bundle;
  const Json first_line = read_tree(reader);
  reader.expect_end();
  bundle.header = read_bundle_header(first_line);
  bundle.trace = parse_trace(reader.at_end() ? JsonText{{}, file} : reader.rest());
  if (bundle.trace.samples.empty()) throw Error(formatted("{}: the bundle holds no tick", file));
  if (!bundle.header.log.empty()) read_bundled_log(bundle, file);
  return bundle;
}

std::string describe_machine(const Bundle& bundle) {
  const std::string& game = bundle.header.game;
  return formatted("{}{}{}; {}", game, game.empty() ? "" : "; ", bundle.trace.header.build,
                   bundle.header.cpu);
}

}  // namespace reprise
