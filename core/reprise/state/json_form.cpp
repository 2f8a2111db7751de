#include <reprise/state/json_form.hpp>

#include <reprise/base/format.hpp>
#include <reprise/base/real_bits.hpp>

namespace reprise::detail {
namespace {

const shape::Record* struct_behind(const Type& type) {
  const auto* adapted = std::get_if<shape::Adapted>(&type.shape);
  return adapted ? struct_behind(adapted->stored()) : std::get_if<shape::Record>(&type.shape);
}

struct Nowhere final : JsonSink {
  void open_object() override {}
  void key(std::string_view) override {}
  void close_object() override {}
  void open_list(std::optional<std::size_t>) override {}
  void close_list() override {}
  void scalar(const Json&) override {}
  void string(std::string_view) override {}
};

}  // namespace

template <class Real>
REPRISE_ALWAYS_INLINE void JsonForm::send_reals(const Column& column) {
  using Bits = RealBits<Real>;
  for (std::size_t i = 0; i < column.count; ++i) {
    typename Bits::Word bits;
    std::memcpy(&bits, column[i], sizeof bits);
    if (!Bits::is_finite(bits)) [[unlikely]] {
      const char* infinity = (bits & Bits::sign) != 0 ? "-inf" : "inf";
      out_.string(Bits::is_nan(bits) ? formatted("nan:{:x}", bits) : infinity);
    } else if constexpr (std::is_same_v<Real, float>) {
      send([&](auto& out) { out.single(std::bit_cast<float>(bits)); });
    } else {
      send([&](auto& out) { out.scalar(std::bit_cast<double>(bits)); });
    }
  }
}

void JsonForm::scalars(PathNode*, shape::Boolean, std::size_t, const Column& column) {
  for (std::size_t i = 0; i < column.count; ++i) out_.scalar(as<std::uint8_t>(column[i]) != 0);
}

void JsonForm::scalars(PathNode*, const shape::Integer& integer, std::size_t size,
                       const Column& column) {
  with_integer_type(size, integer.is_signed, [&](auto value) {
    for (std::size_t i = 0; i < column.count; ++i) {
      std::memcpy(&value, column[i], sizeof value);
      const auto named = std::find_if(integer.names.begin(), integer.names.end(), [&](auto& each) {
        return each.value == static_cast<std::uint64_t>(value);
      });
      if (named != integer.names.end()) {
        key_or_string(named->name);
      } else {
        is_at_key_ ? out_.key(std::to_string(value)) : send([&](auto& out) { out.scalar(value); });
      }
    }
  });
}

void JsonForm::scalars(PathNode*, shape::Real, std::size_t size, const Column& column) {
  size == sizeof(float) ? send_reals<float>(column) : send_reals<double>(column);
}

void JsonForm::text(PathNode*, std::string_view bytes) {
  if (is_utf8(bytes)) return key_or_string(bytes);
  out_.open_object();
  out_.key("hex");
  out_.string(to_hex(bytes));
  out_.close_object();
}

bool JsonForm::is_named(const ElementNames* names) const {
  return lists_ == ListForm::with_names && names != nullptr && !names->empty();
}

void JsonForm::open_list(PathNode*, std::size_t size, const ElementNames* names) {
  if (is_named(names)) {
    out_.open_object();
    out_.key("names");
    out_.open_list(names->list().size());
    for (const std::string& name : names->list()) out_.string(name);
    out_.close_list();
    out_.key("values");
  }
  out_.open_list(size);
}

void JsonForm::close_list(const ElementNames* names) {
  out_.close_list();
  if (is_named(names)) out_.close_object();
}

void JsonForm::open_map(PathNode*, std::size_t size, bool is_object) {
  is_object ? out_.open_object() : out_.open_list(size);
}

void JsonForm::before_key(bool is_object) {
  is_at_key_ = is_object;
  if (is_object) return;
  out_.open_object();
  out_.key("key");
}

void JsonForm::before_value(bool is_object) {
  is_at_key_ = false;
  if (!is_object) out_.key("value");
}

void JsonForm::close_entry(bool is_object) {
  if (!is_object) out_.close_object();
}

void JsonForm::close_map(bool is_object) { is_object ? out_.close_object() : out_.close_list(); }

void JsonForm::open_optional(PathNode*, const shape::Optional& optional, bool has_value) {
  if (!has_value) return out_.scalar({});
  if (can_be_null(optional.value())) out_.open_list(1);
}

void JsonForm::close_optional(const shape::Optional& optional, bool has_value) {
  if (has_value && can_be_null(optional.value())) out_.close_list();
}

void JsonForm::open_variant(PathNode*, const shape::Variant& variant, std::size_t index) {
  out_.open_object();
  out_.key(variant.alternatives[index].name);
}

void VisitedJson::take_calls(std::span<const MadeCall> calls) {
  using Kind = VisitCall::Kind;
  for (const auto& [call, bits] : calls) {
    const bool ends_an_element = call->kind == Kind::element || call->kind == Kind::end_of_list;
    if (ends_an_element && open_.back().holds != Level::Holds::elements) close_level();
    if (call->kind == Kind::scalar && start_member(*call->node)) {
      const Type& type = call->type();
      with_integer_type(type.size, false, [&, &wide = bits](auto narrow) {
        narrow = static_cast<decltype(narrow)>(wide);
        JsonForm form(out_, ListForm::by_position);
        Walk(form, nullptr).value(nullptr, type, &narrow);
      });
    } else if (call->kind == Kind::group) {
      open_level(!start_member(*call->node));
    } else if (call->kind == Kind::list) {
      open_level(!start_member(*call->node), Level::Holds::elements);
      if (!open_.back().is_muted) out_.open_list(std::nullopt);
    } else if (call->kind == Kind::element) {
      open_level(open_.back().is_muted);
    } else if (call->kind != Kind::scalar) {
      close_level();
    }
  }
}

void VisitedJson::take_value(PathNode& node, const void* object, const Type& type) {
  if (open_.back().is_muted) return;
  take_value(type, [&](JsonForm& form) {
    Walk(form, paths_).value(paths_ != nullptr ? &node : nullptr, type, object);
  });
}

// A struct's members join the fields of its group. Any other value is the group, if it comes first.
void VisitedJson::take_value(const Type& type, FunctionRef<void(JsonForm&)> write) {
  Level& level = open_.back();
  const shape::Record* record = struct_behind(type);
  const bool is_shown = !level.is_muted && level.holds != Level::Holds::one_value;
  Nowhere nowhere;
  JsonForm form(is_shown ? out_ : nowhere, ListForm::by_position);
  if (!is_shown) return write(form);
  if (level.holds == Level::Holds::members) {
    out_.key(level.whole_count++ == 0 ? "(whole)" : formatted("(whole)#{}", level.whole_count));
  } else if (record == nullptr) {
    level.holds = Level::Holds::one_value;
  } else {
    open_object();
    level.spliced = record;
    form.splice_next_record();
  }
  write(form);
}

void VisitedJson::finish() { close_level(); }

// False if the member is not to be written.
bool VisitedJson::start_member(const PathNode& node) {
  const Level& level = open_.back();
  if (level.is_muted || level.holds == Level::Holds::one_value || node.is_left_out) return false;
  open_object();
  // A repeated name would make JSON that cannot be read again.
  if (uses_.size() <= node.index) uses_.resize(2 * node.index);
  Use& use = uses_[node.index];
  if (use.serial != level.serial) {
    const auto has_the_name = [&](const shape::Field& field) {
      return field.type != nullptr && field.key.name == node.name;
    };
    const bool is_taken = level.spliced && std::any_of(level.spliced->fields.begin(),
                                                       level.spliced->fields.end(), has_the_name);
    use = {level.serial, is_taken ? 1U : 0U};
  }
  ++use.count == 1 ? out_.key(node.name) : out_.key(formatted("{}#{}", node.name, use.count));
  return true;
}

void VisitedJson::open_object() {
  if (std::exchange(open_.back().holds, Level::Holds::members) == Level::Holds::nothing_yet) {
    out_.open_object();
  }
}

void VisitedJson::open_level(bool is_muted, Level::Holds holds) {
  open_.push_back({holds, is_muted, ++serials_});
}

void VisitedJson::close_level() {
  const Level& level = open_.back();
  if (!level.is_muted && level.holds == Level::Holds::elements) {
    out_.close_list();
  } else if (!level.is_muted && level.holds != Level::Holds::one_value) {
    open_object();
    out_.close_object();
  }
  open_.pop_back();
}

}  // namespace reprise::detail
