// A module holds the same debugging sections as an ELF file does, so libdw is given the module with
// an ELF header before it and a table of those sections after it.
#include "apps/page/core/wasm_declarations.h"

#include "host/dwarf/declarations.h"

enum {
    MODULE_HEADER_BYTES = 8,
    CUSTOM_SECTION = 0,
};

// Takes a LEB128 length from the start of `rest`, and then that many bytes.
static Slice take_sized(Slice *rest)
{
    size_t size = 0;
    for (unsigned shift = 0, more = 1; more && rest->length > 0 && shift < 32; shift += 7) {
        size |= (size_t)(*rest->data & 0x7f) << shift;
        more = *rest->data & 0x80;
        *rest = slice_from(*rest, 1);
    }
    Slice taken = {rest->data, MIN(size, rest->length)};
    *rest = slice_from(*rest, taken.length);
    return taken;
}

static void add_section(GArray *table, GString *names, Slice name, Elf32_Shdr section)
{
    section.sh_name = (Elf32_Word)names->len;
    g_string_append_c(g_string_append_len(names, name.data, (gssize)name.length), '\0');
    g_array_append_val(table, section);
}

static GString *wrap_as_elf(Slice module)
{
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(Elf32_Shdr));
    g_autoptr(GString) names = g_string_new(NULL);
    add_section(table, names, slice_of_string(""), (Elf32_Shdr){0});
    for (Slice rest = slice_from(module, MIN(MODULE_HEADER_BYTES, module.length)); rest.length;) {
        bool is_custom = *rest.data == CUSTOM_SECTION;
        rest = slice_from(rest, 1);
        Slice content = take_sized(&rest);
        Slice name = take_sized(&content);
        size_t offset = sizeof(Elf32_Ehdr) + (size_t)(content.data - module.data);
        if (is_custom)
            add_section(table, names, name,
                        (Elf32_Shdr){.sh_type = SHT_PROGBITS,
                                     .sh_offset = (Elf32_Off)offset,
                                     .sh_size = (Elf32_Word)content.length});
    }
    add_section(table, names, slice_of_string(""),
                (Elf32_Shdr){.sh_type = SHT_STRTAB,
                             .sh_offset = (Elf32_Off)(sizeof(Elf32_Ehdr) + module.length),
                             .sh_size = (Elf32_Word)names->len + 1});
    while ((module.length + names->len) % sizeof(Elf32_Word))
        g_string_append_c(names, '\0');

    Elf32_Ehdr header = {
        .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS32, ELFDATA2LSB, EV_CURRENT},
        .e_type = ET_EXEC,
        .e_version = EV_CURRENT,
        .e_shoff = (Elf32_Off)(sizeof header + module.length + names->len),
        .e_ehsize = sizeof header,
        .e_shentsize = sizeof(Elf32_Shdr),
        .e_shnum = (Elf32_Half)table->len,
        .e_shstrndx = (Elf32_Half)(table->len - 1),
    };
    GString *image = g_string_new_len((const char *)&header, sizeof header);
    g_string_append_len(image, module.data, (gssize)module.length);
    g_string_append_len(image, names->str, (gssize)names->len);
    return g_string_append_len(image, table->data, (gssize)(table->len * sizeof(Elf32_Shdr)));
}

GBytes *wasm_declarations(GBytes *module, const FileSet *submitted)
{
    g_autoptr(GString) image = wrap_as_elf(slice_of_bytes(module));
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(image->str, image->len);
    Dwarf *dwarf = elf ? dwarf_begin_elf(elf, DWARF_C_READ, NULL) : NULL;
    g_autoptr(GVariant) found =
        dwarf ? g_variant_ref_sink(declarations_collect(dwarf, submitted)) : NULL;
    dwarf_end(dwarf);
    elf_end(elf);
    return found ? g_variant_get_data_as_bytes(found) : g_bytes_new(NULL, 0);
}
