// How C++ shows a value. Containers are known by what they can do, since to include their headers
// would add names that clash with a submission's own. This is C++11, as the suite's flags may be.
#pragma GCC system_header

#include "pegmark_calls.h"

#include <cxxabi.h>
#include <iostream>

namespace pegmark
{

struct Textless {
    const std::type_info &type;
};
struct Endless {
};

// Of the functions called `write`, that of the highest rank which suits a value is taken.
template <int N> struct Rank : Rank<N - 1> {
};
template <> struct Rank<0> {
};
template <bool B> using If = typename std::enable_if<B>::type;

// A stream into a string, up to the limit.
struct Text : std::streambuf {
    std::string all;
    std::ostream out{this};

    Text()
    {
        out.exceptions(std::ios::badbit);
    }

    int overflow(int letter) override
    {
        if (static_cast<double>(all.size()) > pegmark_most_bytes)
            throw Endless();
        all += static_cast<char>(letter);
        return 0;
    }
};

template <class T> void show(std::ostream &out, const T &value);

inline void quote(std::ostream &out, const char *text, std::size_t length, char mark)
{
    char word[PEGMARK_WORD_BYTES];
    out << mark;
    for (std::size_t i = 0; i < length; i++)
        out << pegmark_letter(word, text[i], mark);
    out << mark;
}

template <class T> void write_items(std::ostream &out, const T &items)
{
    const char *before = "";
    out << '{';
    for (const auto &item : items) {
        show(out << before, item);
        before = ", ";
    }
    out << '}';
}

// Numbers by their value, also where they are the keys of pairs.
inline int compare_items(const void *a, const void *b)
{
    const std::string &left = **static_cast<std::string *const *>(a);
    const std::string &right = **static_cast<std::string *const *>(b);
    double x = pegmark_number(left.c_str() + (left[0] == '{'), nullptr);
    double y = pegmark_number(right.c_str() + (right[0] == '{'), nullptr);
    return x < y ? -1 : y < x ? 1 : left.compare(right);
}

template <class T>
auto write(std::ostream &out, const T &value, Rank<9>) -> If<std::is_arithmetic<T>::value>
{
    char word[PEGMARK_WORD_BYTES];
    const char letter = static_cast<char>(value);
    const int digits = sizeof value == sizeof(float) ? PEGMARK_FLOAT_DIGITS : PEGMARK_DOUBLE_DIGITS;
    if (std::is_same<T, bool>::value)
        out << (value ? "true" : "false");
    else if (std::is_same<T, char>::value)
        quote(out, &letter, 1, '\'');
    else if (std::is_floating_point<T>::value)
        out << pegmark_real(word, static_cast<double>(value), digits);
    else
        out << +value;
}

template <class T>
auto write(std::ostream &out, const T &value, Rank<8>)
    -> If<!std::is_class<T>::value && std::is_convertible<T, const char *>::value>
{
    const char *text = value;
    pegmark_kept = text;
    if (text)
        quote(out, text, __builtin_strlen(text), '"');
    else
        out << "nullptr";
}

// Strings and their views.
template <class T, class = typename T::traits_type>
auto write(std::ostream &out, const T &text, Rank<8>) -> decltype(quote(out, text.data(), 0, 0))
{
    quote(out, text.data(), text.size(), '"');
}

template <class T, std::size_t N> void write(std::ostream &out, const T (&items)[N], Rank<7>)
{
    write_items(out, items);
}

template <class T> void write(std::ostream &out, T *const &pointer, Rank<6>)
{
    pegmark_kept = reinterpret_cast<const volatile void *>(pointer);
    if (pointer)
        throw Textless{typeid(T *)};
    out << "nullptr";
}

template <class T, class = typename T::element_type>
auto write(std::ostream &out, const T &pointer, Rank<6>) -> decltype(void(pointer.get()))
{
    write(out, pointer.get(), Rank<6>());
}

template <class T>
auto write(std::ostream &out, const T &value, Rank<5>) -> decltype(void(out << value))
{
    out << value;
}

// Sets and maps.
template <class T, class = typename T::key_type>
auto write(std::ostream &out, const T &items, Rank<4>) -> decltype(void(items.begin()))
{
    std::string **texts = new std::string *[items.size()];
    std::size_t count = 0;
    pegmark_kept = texts;
    for (const auto &item : items) {
        Text text;
        show(text.out, item);
        texts[count++] = new std::string(text.all);
    }
    std::qsort(texts, count, sizeof *texts, compare_items);
    out << '{';
    for (std::size_t i = 0; i < count; i++) {
        out << (i ? ", " : "") << *texts[i];
        delete texts[i];
    }
    out << '}';
    delete[] texts;
}

template <class T>
auto write(std::ostream &out, const T &items, Rank<3>) -> decltype(void(items.begin()))
{
    write_items(out, items);
}

// Stacks and queues.
template <class T, class Inner = typename T::container_type>
void write(std::ostream &out, const T &adapter, Rank<3>)
{
    struct Opened : T {
        static const Inner &of(const T &closed)
        {
            return closed.*&Opened::c;
        }
    };
    show(out, Opened::of(adapter));
}

template <class T>
auto write(std::ostream &out, const T &optional, Rank<2>)
    -> decltype(void(optional.has_value()), void(*optional))
{
    if (optional.has_value())
        show(out, *optional);
    else
        out << "nullopt";
}

template <std::size_t I, class T>
auto write_parts(std::ostream &, const T &) -> If<I == std::tuple_size<T>::value>
{
}

template <std::size_t I, class T>
auto write_parts(std::ostream &out, const T &tuple) -> If<(I < std::tuple_size<T>::value)>
{
    using std::get;
    show(out << (I ? ", " : ""), get<I>(tuple));
    write_parts<I + 1>(out, tuple);
}

// Pairs and tuples.
template <class T, std::size_t = sizeof(std::tuple_size<T>)>
void write(std::ostream &out, const T &tuple, Rank<2>)
{
    write_parts<0>(out << '{', tuple);
    out << '}';
}

template <class T>
auto write(std::ostream &out, const T &value, Rank<1>) -> If<std::is_enum<T>::value>
{
    out << static_cast<long long>(value);
}

template <class T> void write(std::ostream &, const T &, Rank<0>)
{
    throw Textless{typeid(T)};
}

template <class T> void show(std::ostream &out, const T &value)
{
    pegmark::write(out, value, Rank<9>());
}

inline std::string name_of(const std::type_info &type)
{
    char *spelled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    std::string name = spelled ? spelled : type.name();
    std::free(spelled);
    return name;
}

// An expression that is void gets the usual comma, and any other this one.
struct End {
    bool has_reported;
};

template <class T> End operator,(const T &value, End)
{
    Text text;
    try {
        show(text.out, value);
        pegmark_end("returned", "", text.all.c_str());
    } catch (const Textless &found) {
        pegmark_end("textless", name_of(found.type).c_str(), "");
    } catch (const Endless &) {
        pegmark_end("endless", "", "");
    }
    return End{true};
}

inline void finish(End end)
{
    if (!end.has_reported)
        pegmark_end("returned", "", "void");
}

inline void report_exception(const char *words)
{
    std::string names;
    for (const std::type_info *type = abi::__cxa_current_exception_type(); type;) {
        names += name_of(*type) + '\t';
        const auto *derived = dynamic_cast<const abi::__si_class_type_info *>(type);
        type = derived ? derived->__base_type : nullptr;
    }
    pegmark_end("raised", names.c_str(), words);
}

} // namespace pegmark

#define PEGMARK_SHOW(...) pegmark::finish(((__VA_ARGS__), pegmark::End{false}))

static int pegmark_run(void (*const *calls)())
{
    void (*call)() = calls[pegmark_begin()];
    if (pegmark_variable("PEGMARK_UNCAUGHT")) {
        call();
        return 0;
    }
    try {
        call();
    } catch (const std::exception &error) {
        pegmark::report_exception(error.what());
    } catch (...) {
        pegmark::report_exception("");
    }
    return pegmark_close(pegmark_report);
}
