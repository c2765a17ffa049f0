#include "strategies/expression_syntax.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> tokens) {
    return std::find(tokens.begin(), tokens.end(), token) != tokens.end();
}

std::size_t token_length(std::string_view text) {
    if (is_one_of(text.substr(0, 2), {"<=", ">=", "==", "!=", "&&", "||", "=>", "=<", "<>", "**"})) return 2;
    const bool is_number = is_digit(text[0]) || text[0] == '.';
    std::size_t end = 1;
    if (!is_number && !is_letter(text[0])) {
        while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
        return end;
    }
    for (; end < text.size(); ++end) {
        const bool exponent_sign = is_one_of(text.substr(end - 1, 2), {"e-", "e+", "E-", "E+"});
        if (!is_digit(text[end]) && !is_letter(text[end]) && !(is_number && (text[end] == '.' || exponent_sign))) break;
    }
    return end;
}

class Translator {
  public:
    Translator(std::string_view text, std::span<const std::string> variables)
        : text_(text), variables_(variables), uses_(variables.size()) {}

    Translation translate() {
        if (text_.size() > kLongestExpression)
            refuse(fmt::format("has {} characters; the limit is {}", text_.size(), kLongestExpression));
        if (const std::string odd = describe_lookalike(text_); !odd.empty()) refuse("has " + odd);
        for (std::string_view rest = trim(text_); !rest.empty();) {
            const std::string_view token = rest.substr(0, token_length(rest));
            rest = trim(rest.substr(token.size()));
            is_letter(token[0]) ? add_name(canonical_name(token), token) : add_symbol(token);
        }
        if (expects_value_) refuse("ends where a number or a name should follow");
        end_clause();
        if (groups_.size() > 1) refuse("has a '(' that is never closed");
        std::string joined;
        // A function's name and its bracket make one token.
        for (const std::string& token : tokens_)
            joined += token + (find_name(token, kExpressionFunctions) || token == kNotFunction ? "" : " ");
        return {joined, uses_};
    }

  private:
    enum class Opener : std::uint8_t { bracket, call, negation };
    struct Group {
        Opener opener = Opener::bracket;
        bool has_comparison = false;
    };

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError("the expression {} {}", quote(text_), cause);
    }

    void emit(std::string_view token, bool value_follows) {
        tokens_.emplace_back(token);
        expects_value_ = value_follows;
    }

    void require_place(std::string_view token, bool is_value) const {
        if (is_value == expects_value_) return;
        refuse(fmt::format("has {} where {} should be", quote(token),
                           expects_value_ ? "a number or a name" : "an operator"));
    }

    bool follows_function() const { return !tokens_.empty() && find_name(tokens_.back(), kExpressionFunctions); }

    void require_call(std::string_view token) const {
        if (follows_function() && token != "(") refuse(fmt::format("needs brackets after {}", tokens_.back()));
    }

    void open(Opener opener) {
        groups_.push_back({opener});
        if (groups_.size() > kDeepestExpression + 1)
            refuse(fmt::format("is nested too deeply; the limit is {} levels", kDeepestExpression));
        emit("(", true);
    }

    /// `not` reaches as far as a comparison does.
    void end_clause() {
        for (; groups_.back().opener == Opener::negation; groups_.pop_back()) emit(")", false);
        groups_.back().has_comparison = false;
    }

    void add_name(const std::string& name, std::string_view typed) {
        if (name == "and" || name == "or") return add_symbol(name == "and" ? "&&" : "||");
        require_place(typed, true);
        require_call(typed);
        if (name == "not") {
            emit(kNotFunction, true);
            return open(Opener::negation);
        }
        if (name == "true" || name == "false") return emit(name == "true" ? "1" : "0", false);
        if (find_name(name, kExpressionFunctions)) return emit(name, true);
        const auto variable = find_name(name, variables_);
        if (!variable) {
            refuse(fmt::format("has the unknown name {}.{} The variables are {}, and the functions {}", quote(typed),
                               suggestion(name, variables_), join(variables_, ", "), join(kExpressionFunctions, ", ")));
        }
        uses_[*variable] = true;
        emit(fmt::format("v{}", *variable), false);
    }

    void add_symbol(std::string_view token) {
        require_call(token);
        if (expects_value_ && is_one_of(token, {"+", "-", "!"})) return add_sign(token);
        if (is_digit(token[0]) || token[0] == '.') {
            require_place(token, true);
            if (!to_real(token))
                refuse(fmt::format("has {}, which is no number; write a product as 2*x", quote(token)));
            return emit(token, false);
        }
        if (token == "(") {
            require_place(token, true);
            return open(follows_function() ? Opener::call : Opener::bracket);
        }
        require_operator(token);
        require_place(token, false);
        if (is_one_of(token, {"<", ">", "<=", ">=", "==", "!="}) &&
            std::exchange(groups_.back().has_comparison, true)) {
            refuse("chains comparisons; write 1 < x < 5 as 1 < x and x < 5");
        }
        if (is_one_of(token, {"&&", "||", "?", ":", ",", ")"})) end_clause();
        if (token == "," && groups_.back().opener != Opener::call)
            refuse("has a comma outside a function; write decimals with a point, as in 15.5");
        if (token == ")" && groups_.size() == 1) refuse("has a ')' that closes nothing");
        if (token == ")") groups_.pop_back();
        if (token == "?") emit(fmt::format("{} 0", kConditionOperator), false);
        emit(token, token != ")");
    }

    void require_operator(std::string_view token) const {
        for (const auto& [wrong, right] :
             {std::pair{"=", "=="}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="}, {"&", "and"}, {"|", "or"}, {"**", "^"}}) {
            if (token == wrong)
                refuse(fmt::format("has {}'{}'; write '{}'", token == "=" ? "a lone " : "", wrong, right));
        }
        if (token == "{") refuse("has a name in braces, which only sweep and tune fill");
        if (!is_one_of(token, {"+", "-", "*", "/", "%", "^", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "?", ":",
                               ",", ")"})) {
            refuse(fmt::format("has {}, which is no operator here; use + - * / % ^ < <= > >= == != and or not ?:",
                               quote(token)));
        }
    }

    /// Two signs in a row come from filling `-{a}` with a negative number.
    void add_sign(std::string_view sign) {
        const bool cancels = sign == "-" && minus_at_ == tokens_.size();
        if (cancels) {
            tokens_.pop_back();
            minus_at_.reset();
        } else if (sign != "+") {
            emit(sign, true);
            if (sign == "-") minus_at_ = tokens_.size();
        }
    }

    std::string_view text_;
    std::span<const std::string> variables_;
    std::vector<bool> uses_;
    std::vector<std::string> tokens_;
    std::vector<Group> groups_{Group{}};
    std::optional<std::size_t> minus_at_;  // This is the count of tokens just after the latest sign.
    bool expects_value_ = true;
};

}  // namespace

Translation translate_expression(std::string_view text, std::span<const std::string> variables) {
    return Translator(text, variables).translate();
}

}  // namespace dicelab
