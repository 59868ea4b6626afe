# Turns the text of --help into sections of a man page.

function escaped(text) {
    sub(/^ +/, "", text)
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/`/, "\\(ga", text)
    return "\\&" text
}

function enter(name) {
    if (name != section)
        print ".SH " name
    section = name
}

/^$/          { next }
/^Usage:$/    { enter("SYNOPSIS"); next }
/^Commands:$/ { enter("COMMANDS"); next }
/Options:$/   { enter("OPTIONS"); next }
/^Example:$/  { enter("EXAMPLES"); next }
/^[^ ]/       { enter("DESCRIPTION"); print escaped($0); next }

section == "SYNOPSIS" || section == "EXAMPLES" {
    print ".nf\n" escaped($0) "\n.fi"
    next
}

# A term and its meaning. A command's name may have only one space after it.
{
    sub(/^ +/, "")
    match($0, section == "COMMANDS" ? " +" : "  +")
    print ".TP\n\\fB" escaped(substr($0, 1, RSTART - 1)) "\\fR"
    print escaped(substr($0, RSTART + RLENGTH))
}
